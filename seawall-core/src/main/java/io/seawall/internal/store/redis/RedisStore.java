package io.seawall.internal.store.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.MultiGetResult;
import io.seawall.internal.redis.Pipeline;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.Lease;
import io.seawall.internal.store.Lease.LeaseOutcome;
import io.seawall.internal.store.LeaseResult;
import io.seawall.internal.store.PutOrder;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.store.redis.EntryFormat.Header;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One cache's entries in Redis. {@link EntryFormat} shows their bytes. */
public final class RedisStore implements SharedStore {
  private static final Script CLAIM = Scripts.forEntries("claim.lua");
  private static final Script RENEW = Scripts.forEntries("renew.lua");
  private static final EntrySender.Storing FILL = EntrySender.Storing.of("fill.lua");
  private static final Script CLAIM_EMPTY = Script.forManyKeys(RedisStore.class, "claim-empty.lua");
  private static final Script RELEASE = Scripts.forEntries("release.lua");

  private static final EntrySender.Storing PUT = EntrySender.Storing.of("put.lua");
  private static final Script PEEK = new Script(RedisStore.class, "peek.lua");

  private final AbsentMarkerBudget absentMarkers = new AbsentMarkerBudget();
  private final OwnClears ownClears = new OwnClears();
  private final EntryFormat format;
  private final RedisLink link;
  private final EntryCommands commands;
  private final EntrySender sender;
  private final Redis redis;
  private final ChangeLog log;
  private final NodeClock clock;
  private final long cacheId;
  private final long sourceLag;

  public RedisStore(
      RedisLink link, KeySpace keySpace, long cacheId, long schemaHash, long sourceLag) {
    this.link = link;
    this.cacheId = cacheId;
    this.sourceLag = sourceLag;
    commands = link.commands();
    redis = link.redis();
    sender = new EntrySender(redis, keySpace.own("staged:"));
    log = link.log();
    clock = link.clock();
    format = new EntryFormat(schemaHash, keySpace.prefix(), clock);
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public boolean isAvailable(CacheKey key) {
    return redis.trusts(key.bytes());
  }

  @Override
  public CompletableFuture<List<ReadResult>> read(List<CacheKey> keys) {
    return redis.get(keys).thenCompose(replies -> parse(keys, replies));
  }

  @Override
  public List<ReadResult> readAllSchemas(CacheKey key) {
    byte[] bytes = redis.get(List.of(key)).join().get(0);
    if (bytes == null || !catchUp().join()) {
      throw new IllegalStateException("Redis did not answer");
    }
    return format.readAllSchemas(key, bytes);
  }

  @Override
  public CompletableFuture<LeaseResult> claim(CacheKey key, long seenRevision) {
    if (!isAvailable(key)) {
      return completedFuture(LeaseResult.UNANSWERED);
    }
    long token = Tokens.next();
    long generation = generation();
    return commands
        .run(
            CLAIM,
            key,
            Reply.token(seenRevision),
            Reply.token(token),
            Reply.token(generation),
            Lease.LENGTH_MILLIS)
        .thenApply(
            reply -> {
              LeaseResult.Status status = LeaseResult.Status.valueOf(reply.text(0));
              Header header = new Header(reply.number(1), token);
              Lease lease =
                  status == LeaseResult.Status.GRANTED
                      ? new RedisLease(key, header, generation)
                      : null;
              return new LeaseResult(status, lease, clock.fromRedis(header.lagWindowEnd()));
            })
        .exceptionally(failure -> LeaseResult.UNANSWERED);
  }

  @Override
  public CompletableFuture<LeaseResult> claimIfEmpty(CacheKey key) {
    if (!isAvailable(key)) {
      return completedFuture(LeaseResult.UNANSWERED);
    }
    Header header = new Header(0, Tokens.next());
    long generation = generation();
    byte[] lease =
        EntryFormat.lease(key, header.revision(), generation, commands.now() + Lease.LENGTH_MILLIS);
    return redis
        .run(CLAIM_EMPTY, key.bytes(), lease, 2 * Lease.LENGTH_MILLIS)
        .handle(
            (reply, failure) ->
                failure == null && reply.number(0) == 1
                    ? new LeaseResult(
                        LeaseResult.Status.GRANTED,
                        new RedisLease(key, header, generation),
                        Lifetime.NEVER)
                    : LeaseResult.UNANSWERED);
  }

  @Override
  public void watchLease(CacheKey key, long seenRevision, CompletableFuture<Void> done) {
    pollLease(key, seenRevision, done, clock.uptime());
  }

  @Override
  public CompletableFuture<Boolean> invalidate(CacheKey key) {
    return invalidateAll(List.of(key)).get(0);
  }

  @Override
  public List<CompletableFuture<Boolean>> invalidateAll(List<CacheKey> keys) {
    return thenAnnounce(keys, key -> link.tombstones().remove(cacheId, sourceLag, key));
  }

  @Override
  public CompletableFuture<Boolean> put(
      CacheKey key, byte @Nullable [] value, Entry<?> entry, PutOrder order) {
    if (!isAvailable(key) || (value == null && !absentMarkers.admit(entry.lifetime()))) {
      return invalidate(key);
    }
    // One reading of the clock for both, because the script takes their difference for the lag.
    long now = commands.now();
    Header header = new Header(now + sourceLag, Tokens.next());
    byte[] bytes =
        format.write(
            key,
            header,
            value,
            entry,
            order.generation(),
            link.heartbeat().allReadCompressedValues());
    long overtakenBy = clock.toRedis(order.madeSince() + sourceLag);
    link.tombstones().onPut(key);
    // A put that was refused may still belong to the newest commit, so the other value goes too.
    return thenAnnounce(
            List.of(key),
            same ->
                sender
                    .send(
                        PUT,
                        key,
                        bytes,
                        sent ->
                            EntryCommands.arguments(
                                key,
                                now,
                                sent,
                                overtakenBy,
                                order.lasting() ? 1 : 0,
                                order.heardOfWrite() ? 1 : 0),
                        order.superseded())
                    .thenCompose(
                        reply ->
                            reply.number(0) == 1
                                ? Futures.done()
                                : commands
                                    .remove(cacheId, sourceLag, key, true)
                                    .thenRun(() -> announce(key))))
        .get(0);
  }

  @Override
  public CompletableFuture<Long> clear(long ageMillis, long sufficient) {
    // A clear that makes up for lost writes may stand for those of other nodes too.
    return log.clear(
        cacheId, ageMillis, sufficient, ageMillis == 0 ? ownClears::add : (next, previous) -> {});
  }

  @Override
  public void announce(CacheKey key) {
    log.announce(cacheId, key.fingerprint());
  }

  @Override
  public long clearedAt() {
    return clock.fromRedis(log.generations().clearedAt(cacheId));
  }

  @Override
  public long clearedByPeerAt() {
    long known = clock.fromRedis(ownClears.lastByPeer(log.generations().lastClear(cacheId)));
    return Math.max(known, log.replacedAt());
  }

  @Override
  public long logLag() {
    return log.lag();
  }

  @Override
  public boolean isLogEmpty() {
    return log.position().isStart();
  }

  @Override
  public CompletableFuture<Boolean> announced(CacheKey key) {
    return log.announced(cacheId, key.fingerprint());
  }

  @Override
  public CompletableFuture<Boolean> catchUp() {
    return Futures.succeeds(log.catchUp());
  }

  @Override
  public long generation() {
    return log.generationOf(cacheId);
  }

  /**
   * Logs a write after it has changed the entry. In the other order, a node could drop its local
   * entry, read the old value once more, and keep that. One server keeps that order within a round
   * trip.
   */
  private List<CompletableFuture<Boolean>> thenAnnounce(
      List<CacheKey> keys, Function<CacheKey, CompletableFuture<?>> write) {
    Pipeline pipeline = keys.isEmpty() ? null : redis.pipeline(keys.get(0).bytes());
    if (pipeline == null) {
      return keys.stream().map(key -> thenAnnounce(key, write, null)).toList();
    }
    return pipeline.send(
        () -> {
          var written = keys.stream().map(key -> thenAnnounce(key, write, pipeline)).toList();
          // One record then has the changes of all writes in that batch.
          pipeline.beforeNextBatch(log::sendNow);
          return written;
        });
  }

  private CompletableFuture<Boolean> thenAnnounce(
      CacheKey key, Function<CacheKey, CompletableFuture<?>> write, @Nullable Pipeline pipeline) {
    if (!isAvailable(key)) {
      return completedFuture(false);
    }
    CompletableFuture<?> written = write.apply(key);
    if (pipeline != null) {
      announce(key);
    }
    return written.handle(
        (reply, failure) -> {
          if (failure == null && (pipeline == null || !pipeline.keptOrder())) {
            announce(key);
          }
          return failure == null;
        });
  }

  /**
   * A value of another generation was cleared, or is newer than this node knows. The log decides.
   */
  private CompletableFuture<List<ReadResult>> parse(List<CacheKey> keys, MultiGetResult replies) {
    long known = generation();
    List<ReadResult> results = new ArrayList<>(keys.size());
    boolean otherGeneration = false;
    for (int i = 0; i < keys.size(); i++) {
      byte[] bytes = replies.get(i);
      ReadResult result =
          bytes == null ? ReadResult.UNREACHED : format.read(keys.get(i), bytes, known);
      otherGeneration |= result.value() != null && result.value().generation() != known;
      results.add(result);
    }
    if (!otherGeneration) {
      return completedFuture(results);
    }
    return catchUp()
        .thenApply(ignored -> results.stream().map(result -> result.in(generation())).toList());
  }

  /** The pause grows with the wait, so a waiter is late by about 3% of the load's time. */
  private void pollLease(
      CacheKey key, long seenRevision, CompletableFuture<Void> done, long since) {
    long pause = Math.min(Math.max(2, (clock.uptime() - since) / 33), 250);
    Runnable peek =
        () ->
            redis
                .run(PEEK, key.bytes(), EntryFormat.HEADER_SIZE)
                .thenApply(reply -> format.read(key, reply.bytes(0), generation()))
                .exceptionally(failure -> ReadResult.UNREACHED)
                .thenAccept(
                    header -> {
                      if (header.leased() && header.revision() == seenRevision && !done.isDone()) {
                        pollLease(key, seenRevision, done, since);
                      } else {
                        done.complete(null);
                      }
                    });
    link.timer().schedule(peek, pause, TimeUnit.MILLISECONDS);
  }

  private final class RedisLease implements Lease {
    private final CacheKey key;
    private final byte[] token;
    private final long generation;

    /** What the fill will store. Only a write could outdate it, and that would break the lease. */
    private final Header header;

    RedisLease(CacheKey key, Header header, long generation) {
      this.key = key;
      this.header = header;
      this.generation = generation;
      token = Reply.token(header.revision());
      link.openLeases().increment();
    }

    @Override
    public void renew() {
      commands.run(RENEW, key, token, LENGTH_MILLIS);
    }

    @Override
    public CompletableFuture<LeaseOutcome> fill(byte @Nullable [] value, Entry<?> entry) {
      if (value == null && !absentMarkers.admit(entry.lifetime())) {
        return release();
      }
      byte[] bytes =
          format.write(
              key, header, value, entry, generation, link.heartbeat().allReadCompressedValues());
      return end(
          sender.send(
              FILL,
              key,
              bytes,
              sent -> EntryCommands.arguments(key, commands.now(), token, sent),
              () -> false));
    }

    @Override
    public CompletableFuture<LeaseOutcome> release() {
      return end(commands.run(RELEASE, key, token, 0));
    }

    @Override
    public CompletableFuture<LeaseOutcome> releaseAsUnstorable() {
      return end(commands.run(RELEASE, key, token, 1));
    }

    private CompletableFuture<LeaseOutcome> end(CompletableFuture<Reply> ended) {
      link.openLeases().decrement();
      return ended
          .thenApply(reply -> reply.number(0) == 1 ? LeaseOutcome.UNBROKEN : LeaseOutcome.BROKEN)
          .exceptionally(failure -> LeaseOutcome.UNKNOWN);
    }
  }
}
