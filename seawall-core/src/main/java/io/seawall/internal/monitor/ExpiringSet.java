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

/** A board in Redis on which nodes pin short texts, each until a time. Its calls block. */
public final class ExpiringSet {
  private static final Script POST = new Script(ExpiringSet.class, "notices.lua");

  /**
   * The board after a post.
   *
   * @param lapsed taken down by this post, and so told to no other
   * @param added not on the board before this post
   * @param standing every notice, with its end on the node's clock
   */
  public record View(List<String> lapsed, List<String> added, Map<String, Long> standing) {}

  private final Redis redis;
  private final byte[] key;
  private final NodeClock clock;

  public ExpiringSet(Redis redis, byte[] key, NodeClock clock) {
    this.redis = redis;
    this.key = key;
    this.clock = clock;
  }

  /** Pins each notice until its time; one in the past takes it down. Null if Redis is away. */
  public @Nullable View post(Map<String, Long> notices) {
    return post(notices, true);
  }

  /** Without {@code tidy}, notices whose time is up are left standing. */
  @Nullable View post(Map<String, Long> notices, boolean tidy) {
    return Futures.resultOrNull(send(notices, tidy));
  }

  CompletableFuture<@Nullable View> send(Map<String, Long> notices, boolean tidy) {
    if (!redis.trusts(key)) {
      return CompletableFuture.completedFuture(null);
    }
    long now = clock.toRedis(clock.now());
    List<Object> arguments = new ArrayList<>(List.of(now, tidy ? now : 0));
    notices.forEach(
        (text, until) -> {
          arguments.add(text.getBytes(UTF_8));
          arguments.add(clock.toRedis(until));
        });
    return redis.run(POST, key, arguments.toArray()).thenApply(this::read);
  }

  private View read(Reply reply) {
    View view = new View(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    for (int i = 0; i < reply.size(); i += 3) {
      String state = reply.text(i);
      String text = reply.text(i + 1);
      if (state.equals("LAPSED")) {
        view.lapsed.add(text);
        continue;
      }
      if (state.equals("ADDED")) {
        view.added.add(text);
      }
      view.standing.put(text, clock.fromRedis(reply.number(i + 2)));
    }
    return view;
  }
}
