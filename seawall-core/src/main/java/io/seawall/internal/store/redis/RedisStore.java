package io.seawall.internal.store.redis;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.MultiGetResult;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.redis.EntryFormat.Header;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One cache's entries in Redis. No future from here fails: an outage is one of the answers. */
public final class RedisStore {
  private static final Script CLAIM = script("claim.lua");
  // These two must never leave as one command: a full Redis takes invalidations but no puts.
  private static final Script INVALIDATE = script("invalidate.lua");
  private static final Script PUT = script("put.lua");
  private static final Script PEEK = new Script(RedisStore.class, "peek.lua");

  final EntryFormat format;
  final AbsentMarkerBudget absentMarkers = new AbsentMarkerBudget();
  private final Redis redis;
  private final ChangeLog log;
  private final NodeClock clock;
  private final ScheduledExecutorService timer;
  private final long cacheId;
  private final long sourceLag;

  /** The link that all caches of a node share. */
  public record Link(Redis redis, ChangeLog log, NodeClock clock, ScheduledExecutorService timer) {}

  public RedisStore(Link link, long cacheId, long shape, long sourceLag) {
    this.redis = link.redis();
    this.log = link.log();
    this.clock = link.clock();
    this.timer = link.timer();
    this.format = new EntryFormat(shape, clock);
    this.cacheId = cacheId;
    this.sourceLag = sourceLag;
  }

  static Script script(String file) {
    return Script.forManyKeys(RedisStore.class, "entry.lua", file);
  }

  public boolean reaches(CacheKey key) {
    return redis.trusts(key.bytes());
  }

  /** Reads at least one key. */
  public CompletableFuture<List<ReadResult>> fetch(List<CacheKey> keys) {
    return redis.get(keys).thenCompose(readings -> inGeneration(keys, readings));
  }

  /** Asks for the key's lease, unless it has a value other than the revision seen. */
  public CompletableFuture<LeaseResult> claim(CacheKey key, long seenRevision) {
    if (!reaches(key)) {
      return CompletableFuture.completedFuture(LeaseResult.UNANSWERED);
    }
    long token = Tokens.next();
    long generation = generation();
    return run(
            CLAIM,
            key,
            Reply.token(seenRevision),
            Reply.token(token),
            Reply.token(generation),
            Lease.LENGTH_MILLIS)
        .thenApply(
            reply -> {
              LeaseResult.Verdict verdict = LeaseResult.Verdict.valueOf(reply.text(0));
              Header header = new Header(reply.number(1), token);
              Lease lease =
                  verdict == LeaseResult.Verdict.GRANTED
                      ? new Lease(this, key, header, generation)
                      : null;
              return new LeaseResult(verdict, lease, clock.fromRedis(header.lagWindowEnd()));
            })
        .exceptionally(failure -> LeaseResult.UNANSWERED);
  }

  /** Polls until another node's lease is no longer worth waiting for, or {@code over} completes. */
  public void watch(CacheKey key, long seenRevision, CompletableFuture<Void> over) {
    watch(key, seenRevision, over, clock.uptime());
  }

  /** Removes the entry and tells the other nodes. False if Redis did not acknowledge it. */
  public CompletableFuture<Boolean> invalidate(CacheKey key) {
    return reaches(key)
        ? announce(key, run(INVALIDATE, key, sourceLag))
        : CompletableFuture.completedFuture(false);
  }

  /**
   * Like {@link #invalidate}, leaving an encoded value behind, or an absent marker for null. {@code
   * superseded} must be true before a later write of the key is sent.
   *
   * @param racesWith an earlier write that settles after this time cuts the value's life short
   */
  public CompletableFuture<Boolean> put(
      CacheKey key,
      byte @Nullable [] value,
      Lifetime lifetime,
      long racesWith,
      BooleanSupplier superseded) {
    if (!reaches(key) || (value == null && !absentMarkers.admit(lifetime))) {
      return invalidate(key);
    }
    // One reading of the clock for both, because the script takes their difference for the lag.
    long now = redisNow();
    Header header = new Header(now + sourceLag, Tokens.next());
    byte[] entry = format.write(key, header, value, lifetime, generation());
    Object[] arguments = arguments(key, now, entry, Math.max(now, clock.toRedis(racesWith)));
    var put = redis.runInOrder(PUT, key.bytes(), arguments, superseded);
    // A put that came too late may still stand for the newest commit, so the other value goes too.
    return announce(
        key,
        put.thenCompose(reply -> reply.number(0) == 1 ? put : run(INVALIDATE, key, sourceLag)));
  }

  /** See {@link ChangeLog#clear}. */
  public CompletableFuture<Long> clear(long ageMillis, long sufficient) {
    return log.clear(cacheId, ageMillis, sufficient);
  }

  /** When any node last cleared the cache, as far as this one has heard. */
  public long clearedAt() {
    return clock.fromRedis(log.generations().clearedAt(cacheId));
  }

  /** Until when the source may still show what preceded that. */
  public long clearSettlesAt() {
    return sourceLag == 0 ? Lifetime.NEVER : clearedAt() + sourceLag;
  }

  CompletableFuture<Reply> run(Script script, CacheKey key, Object... own) {
    return redis.run(script, key.bytes(), arguments(key, redisNow(), own));
  }

  private static Object[] arguments(CacheKey key, long now, Object... own) {
    Object[] arguments = new Object[own.length + 2];
    arguments[0] = Reply.token(key.fingerprint());
    arguments[1] = now;
    System.arraycopy(own, 0, arguments, 2, own.length);
    return arguments;
  }

  private long redisNow() {
    return clock.toRedis(clock.now());
  }

  private long generation() {
    return log.generationOf(cacheId);
  }

  /**
   * The entry goes before the log hears of it. The other way round, a node could drop its copy,
   * fetch the old value once more, and keep that.
   */
  private CompletableFuture<Boolean> announce(CacheKey key, CompletableFuture<Reply> write) {
    return write.handle(
        (reply, failure) -> {
          if (failure == null) {
            log.announce(cacheId, key.fingerprint());
          }
          return failure == null;
        });
  }

  /**
   * A slot of another generation is either cleared, or newer than this node knows. The log tells.
   */
  private CompletableFuture<List<ReadResult>> inGeneration(
      List<CacheKey> keys, MultiGetResult readings) {
    long known = generation();
    List<ReadResult> entries = new ArrayList<>(keys.size());
    boolean doubtful = false;
    for (int i = 0; i < keys.size(); i++) {
      byte[] bytes = readings.get(i);
      ReadResult found =
          bytes == null ? ReadResult.UNREACHED : format.read(keys.get(i), bytes, known);
      doubtful |= found.slot() != null && found.slot().generation() != known;
      entries.add(found);
    }
    if (!doubtful) {
      return CompletableFuture.completedFuture(entries);
    }
    return Futures.succeeds(log.catchUp())
        .thenApply(ignored -> entries.stream().map(found -> found.in(generation())).toList());
  }

  /** The pause grows with the wait, so a waiter is late by about 3% of the load's time. */
  private void watch(CacheKey key, long seenRevision, CompletableFuture<Void> over, long since) {
    long pause = Math.min(Math.max(2, (clock.uptime() - since) / 33), 250);
    Runnable peek =
        () ->
            redis
                .run(PEEK, key.bytes(), EntryFormat.HEADER_SIZE)
                .thenApply(reply -> format.read(key, reply.bytes(0), generation()))
                .exceptionally(failure -> ReadResult.UNREACHED)
                .thenAccept(
                    found -> {
                      if (found.leased() && found.revision() == seenRevision && !over.isDone()) {
                        watch(key, seenRevision, over, since);
                      } else {
                        over.complete(null);
                      }
                    });
    timer.schedule(peek, pause, TimeUnit.MILLISECONDS);
  }
}
