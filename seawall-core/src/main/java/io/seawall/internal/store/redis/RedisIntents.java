package io.seawall.internal.store.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.HeapExhaustion;
import io.seawall.internal.concurrent.PeriodicTask;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.Intents;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.WriteIntent;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * The namespace's write intents, in one sorted set. A writer renews its own, and every node carries
 * out those that have lapsed:
 *
 * <pre>
 * writer   records the intent, renews it, commits, dies
 * other                                               finds it lapsed, invalidates its keys
 * </pre>
 *
 * <p>An intent touches no entry, so a change that is rolled back costs the cache nothing.
 */
public final class RedisIntents implements Intents {
  private static final Script SET = Script.forManyKeys(RedisIntents.class, "intent.lua");
  private static final Script LAPSED = new Script(RedisIntents.class, "lapsed.lua");

  // A length and one interval of the sweep stay below the two seconds that are promised.
  private static final long LENGTH_MILLIS = 1_500;
  private static final long SWEEP_MILLIS = 200;
  private static final long RENEWAL_MILLIS = 300;
  private static final long TAKEOVER_MILLIS = 500;
  private static final int PAGE = 256;

  private final EntryCommands commands;
  private final Redis redis;
  private final NodeClock clock;
  private final Executor thread;
  private final byte[] key;
  private final byte[] namespace;
  private final Set<Intent> open = ConcurrentHashMap.newKeySet();
  private final AtomicInteger ending = new AtomicInteger();
  private final AtomicInteger lostWrites = new AtomicInteger();
  private final PeriodicTask sweeps = new PeriodicTask();

  /** {@code thread} is the link thread. */
  public RedisIntents(EntryCommands commands, KeySpace keySpace, Executor thread) {
    this.commands = commands;
    this.thread = thread;
    redis = commands.redis();
    clock = commands.clock();
    key = keySpace.own("intents");
    namespace = keySpace.prefix();
  }

  @Override
  public WriteIntent begin(List<WriteTarget> targets) {
    List<WriteTarget> writes =
        targets.stream().filter(target -> target.key() == null || !target.key().isLocal()).toList();
    if (writes.isEmpty()) {
      return WriteIntent.NONE;
    }
    Intent intent = new Intent(IntentRecord.toBytes(Tokens.next(), writes));
    intent.renew(clock.uptime());
    open.add(intent);
    return intent;
  }

  @Override
  public void onLostWrite() {
    lostWrites.incrementAndGet();
  }

  /** Link thread only. */
  public void maintain(long uptime) {
    open.forEach(intent -> intent.renew(uptime));
    if (redis.trusts(key)) {
      sweeps.runEvery(SWEEP_MILLIS, uptime, this::sweep);
    }
  }

  /**
   * A node that has just started must not read before its first sweep has ended. Link thread only.
   */
  public boolean isSweeping() {
    return !sweeps.isIdle();
  }

  /** A node that closes before Redis has the end of an intent would have its put invalidated. */
  public int unsentEnds() {
    return ending.get();
  }

  private CompletableFuture<Void> sweep() {
    long now = clock.toRedis(clock.uptime());
    long until = now + TAKEOVER_MILLIS;
    return redis
        .run(LAPSED, key, now, until, now + 2 * LENGTH_MILLIS, PAGE)
        .thenComposeAsync(
            reply -> {
              List<CompletableFuture<Boolean>> done =
                  IntStream.range(0, reply.size())
                      .mapToObj(i -> carryOut(reply.bytes(i), until))
                      .toList();
              return Futures.all(done)
                  .thenCompose(
                      ignored ->
                          done.size() == PAGE && done.stream().anyMatch(CompletableFuture::join)
                              ? sweep()
                              : Futures.done());
            },
            thread);
  }

  private CompletableFuture<Boolean> carryOut(byte[] intent, long score) {
    if (IntentRecord.isNewer(intent)) {
      return completedFuture(false);
    }
    List<CompletableFuture<Boolean>> writes =
        IntentRecord.writesOf(intent, namespace).stream()
            .map(write -> commands.repair(write, commands.now(), true, thread))
            .toList();
    return Futures.allTrue(writes)
        .thenCompose(made -> made ? commands.log().announced() : completedFuture(false))
        .thenCompose(
            announced ->
                announced
                    ? Futures.succeeds(redis.run(SET, key, intent, 0, score))
                    : completedFuture(false));
  }

  /**
   * Its lock keeps a renewal from following its end.
   *
   * <p>If the heap runs out, the error may strike between the commit and the write, or keep {@link
   * #close} from being called. So the intent is made to lapse then, and once more in place of its
   * end.
   */
  private final class Intent implements WriteIntent {
    private final byte[] bytes;
    private final int exhaustionsAtStart = HeapExhaustion.count();
    private int exhaustionsAtLapse = exhaustionsAtStart;
    private final int lostBefore = lostWrites.get();
    private CompletableFuture<?> recorded = Futures.done();
    private long sentAt = Lifetime.NEVER;
    private boolean closed;
    private boolean ended;

    Intent(byte[] bytes) {
      this.bytes = bytes;
    }

    /** It also records an intent that began during an outage, or that a failover has lost. */
    synchronized void renew(long uptime) {
      if (ended || uptime - sentAt < RENEWAL_MILLIS || !redis.trusts(key)) {
        return;
      }
      sentAt = uptime;
      int exhaustions = HeapExhaustion.count();
      boolean last = closed;
      if (last || exhaustions != exhaustionsAtLapse) {
        redis
            .run(SET, key, bytes, clock.toRedis(uptime), 0)
            .thenRunAsync(() -> onLapse(exhaustions, last), thread);
      } else {
        recorded =
            Futures.succeeds(redis.run(SET, key, bytes, clock.toRedis(uptime) + LENGTH_MILLIS, 0));
      }
    }

    @Override
    public synchronized CompletableFuture<?> recorded() {
      return Futures.watched(recorded);
    }

    /** It is not retried. If Redis misses the end, it may have missed the write too. */
    @Override
    public synchronized void close() {
      if (closed) {
        return;
      }
      closed = true;
      if (HeapExhaustion.since(exhaustionsAtStart)) {
        sentAt = Lifetime.NEVER;
        return;
      }
      if (sentAt != Lifetime.NEVER && lostWrites.get() == lostBefore) {
        CompletableFuture<?> sent = redis.run(SET, key, bytes, 0, 0);
        ending.incrementAndGet();
        sent.whenComplete((reply, failure) -> ending.decrementAndGet());
      }
      end();
    }

    private synchronized void onLapse(int exhaustions, boolean last) {
      exhaustionsAtLapse = exhaustions;
      if (last) {
        end();
      } else if (!closed) {
        // The next renewal must not come before a sweep has.
        sentAt = clock.uptime() + LENGTH_MILLIS;
      }
    }

    private void end() {
      ended = true;
      open.remove(this);
    }
  }
}
