package io.seawall.internal.store.redis;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.redis.EntryFormat.Header;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The right to store one key's next value. It is both the mutex between nodes and the cure for the
 * stale fill: a write to the key breaks it, and a broken lease stores nothing.
 */
public final class Lease {
  /** A lease that is not renewed ends after this time, so a dead node holds up nobody for long. */
  static final long LENGTH_MILLIS = 2_000;

  public static final long RENEWAL_MILLIS = LENGTH_MILLIS / 4;

  private static final Script RENEW = RedisStore.script("renew.lua");
  private static final Script FILL = RedisStore.script("fill.lua");
  private static final Script RELEASE = RedisStore.script("release.lua");

  /** What Redis said when the lease ended. */
  public enum LeaseOutcome {
    /** The key was not written between the claim and the request to end the lease. */
    UNBROKEN,
    BROKEN,
    UNKNOWN
  }

  private final RedisStore tier;
  private final CacheKey key;
  private final byte[] token;

  /** What the fill will leave. Only a write could outdate it, and that would break the lease. */
  private final Header header;

  private final long generation;

  Lease(RedisStore tier, CacheKey key, Header header, long generation) {
    this.tier = tier;
    this.key = key;
    this.header = header;
    token = Reply.token(header.revision());
    this.generation = generation;
  }

  public void renew() {
    tier.run(RENEW, key, token, LENGTH_MILLIS);
  }

  /** Stores an encoded value, or an absent marker if that is null. */
  public CompletableFuture<LeaseOutcome> fill(byte @Nullable [] value, Lifetime lifetime) {
    if (value == null && !tier.absentMarkers.admit(lifetime)) {
      return release();
    }
    return ending(
        tier.run(FILL, key, token, tier.format.write(key, header, value, lifetime, generation)));
  }

  /** Lets the next node try. */
  public CompletableFuture<LeaseOutcome> release() {
    return ending(tier.run(RELEASE, key, token, 0));
  }

  /** Tells the waiting nodes that no result will come through Redis, so they load side by side. */
  public CompletableFuture<LeaseOutcome> releaseAsUnstorable() {
    return ending(tier.run(RELEASE, key, token, 1));
  }

  private static CompletableFuture<LeaseOutcome> ending(CompletableFuture<Reply> sent) {
    return sent.handle(
        (reply, failure) -> {
          if (failure != null) {
            return LeaseOutcome.UNKNOWN;
          }
          return reply.number(0) == 1 ? LeaseOutcome.UNBROKEN : LeaseOutcome.BROKEN;
        });
  }
}
