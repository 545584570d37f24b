package io.seawall.internal.store.redis;

import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.LongAdder;

/**
 * What all caches of a node share in Redis.
 *
 * @param timer the link thread
 * @param openLeases the leases that this node has been granted and has not ended
 */
public record RedisLink(
    EntryCommands commands,
    ScheduledExecutorService timer,
    LongAdder openLeases,
    TombstoneBudget tombstones,
    RedisIntents intents,
    NodeHeartbeat heartbeat) {
  public RedisLink(EntryCommands commands, KeySpace keySpace, ScheduledExecutorService timer) {
    this(
        commands,
        timer,
        new LongAdder(),
        new TombstoneBudget(commands, timer),
        new RedisIntents(commands, keySpace, timer),
        new NodeHeartbeat(commands.redis(), keySpace.own("nodes")));
  }

  public Redis redis() {
    return commands.redis();
  }

  public ChangeLog log() {
    return commands.log();
  }

  public NodeClock clock() {
    return commands.clock();
  }
}
