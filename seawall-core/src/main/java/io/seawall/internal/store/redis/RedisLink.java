package io.seawall.internal.store.redis;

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
    Redis redis,
    ChangeLog log,
    NodeClock clock,
    ScheduledExecutorService timer,
    LongAdder openLeases) {}
