package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A set of short strings in Redis, each with its own expiry time. Its calls block. */
public final class ExpiringSet {
  private static final Script UPDATE = new Script(ExpiringSet.class, "expiring-set.lua");

  /**
   * The set after an update.
   *
   * @param expired removed by this update, and so reported to no other caller
   * @param added not in the set before this update
   * @param members every member, with its expiry on the node's clock
   */
  public record View(List<String> expired, List<String> added, Map<String, Long> members) {}

  private final Redis redis;
  private final byte[] key;
  private final NodeClock clock;
  private final boolean optional;

  public ExpiringSet(Redis redis, byte[] key, NodeClock clock) {
    this(redis, key, clock, false);
  }

  /** An {@code optional} set has a key that the user's ACL need not allow. */
  ExpiringSet(Redis redis, byte[] key, NodeClock clock, boolean optional) {
    this.optional = optional;
    this.redis = redis;
    this.key = key;
    this.clock = clock;
  }

  /** Adds each member with its expiry; an expiry in the past removes it. Null if Redis is down. */
  public @Nullable View update(Map<String, Long> changes) {
    return update(changes, true);
  }

  /** Without {@code removeExpired}, expired members stay in the set. */
  @Nullable View update(Map<String, Long> changes, boolean removeExpired) {
    return Futures.resultOrNull(send(changes, removeExpired));
  }

  CompletableFuture<@Nullable View> send(Map<String, Long> changes, boolean removeExpired) {
    if (!redis.trusts(key)) {
      return CompletableFuture.completedFuture(null);
    }
    long now = clock.toRedis(clock.now());
    List<Object> arguments = new ArrayList<>(List.of(now, removeExpired ? now : 0));
    changes.forEach(
        (member, expiresAt) -> {
          arguments.add(member.getBytes(UTF_8));
          arguments.add(clock.toRedis(expiresAt));
        });
    Object[] all = arguments.toArray();
    var reply = optional ? redis.runIfAllowed(UPDATE, key, all) : redis.run(UPDATE, key, all);
    return reply.thenApply(this::read);
  }

  private View read(Reply reply) {
    View view = new View(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    for (int i = 0; i < reply.size(); i += 3) {
      String state = reply.text(i);
      String member = reply.text(i + 1);
      if (state.equals("EXPIRED")) {
        view.expired.add(member);
        continue;
      }
      if (state.equals("ADDED")) {
        view.added.add(member);
      }
      view.members.put(member, clock.fromRedis(reply.number(i + 2)));
    }
    return view;
  }
}
