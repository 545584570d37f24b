package io.seawall.internal.store.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.Stamp;
import io.seawall.internal.store.Stamps;
import io.seawall.internal.store.redis.EntryFormat.Header;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Stamps in the headers of entries, so that an ordinary write changes them at no extra cost. */
public record RedisStamps(EntryCommands commands, long tagCacheId) implements Stamps {
  private static final Script STAMP = Scripts.forEntries("stamp.lua");

  /** The year 2001, on Redis's clock. */
  private static final long LONG_AGO = 1_000_000_000_000L;

  @Override
  public CompletableFuture<@Nullable List<Stamp>> read(List<WriteTarget> targets, long keepUntil) {
    long until = keepUntil == Lifetime.NEVER ? 0 : commands.clock().toRedis(keepUntil);
    List<CompletableFuture<Stamp>> stamps =
        targets.stream().map(target -> read(target, until)).toList();
    return Futures.all(stamps)
        .handle(
            (ignored, failure) ->
                failure == null ? stamps.stream().map(CompletableFuture::join).toList() : null);
  }

  @Override
  public Stamp ofCache(long cacheId) {
    Generations generations = commands.log().generations();
    return new Stamp(
        generations.of(cacheId), commands.clock().fromRedis(generations.clearedAt(cacheId)));
  }

  private CompletableFuture<Stamp> read(WriteTarget target, long until) {
    CacheKey key = target.key();
    if (key == null) {
      return completedFuture(ofCache(target.cacheId()));
    }
    if (key.isLocal() || !commands.redis().trusts(key.bytes())) {
      return CompletableFuture.failedFuture(RedisFailure.notConnected());
    }
    if (until == 0 && target.cacheId() == tagCacheId) {
      // A tag's entry is only a header, so it can share the MGET of other reads.
      return commands
          .redis()
          .get(List.of(key))
          .thenApply(
              replies -> {
                Header header = EntryFormat.headerOf(key, Objects.requireNonNull(replies.get(0)));
                return new Stamp(header.revision(), writtenAt(target, header.lagWindowEnd()));
              });
    }
    return commands
        .run(
            STAMP,
            key,
            target.cacheId() == tagCacheId ? 1 : 0,
            until,
            Reply.token(Tokens.next()),
            ThreadLocalRandom.current().nextLong(1, LONG_AGO))
        .thenApply(reply -> new Stamp(reply.tokenAt(0), writtenAt(target, reply.number(1))));
  }

  private long writtenAt(WriteTarget target, long lagWindowEnd) {
    return commands.clock().fromRedis(lagWindowEnd - target.sourceLag());
  }
}
