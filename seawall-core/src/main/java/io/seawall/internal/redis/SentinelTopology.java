package io.seawall.internal.redis;

import io.lettuce.core.protocol.CommandType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Follows the sentinels. They are polled all the time, not only after an error, because a primary
 * that they have replaced may go on answering as a primary.
 */
record SentinelTopology(String name, List<Address> sentinels, TopologyConnections connections)
    implements Topology {

  /** Services that only imitate Sentinel lack {@code SENTINEL master}, which tells the epoch. */
  private static final long NO_EPOCH = -1;

  /** A sentinel's view. Each failover raises the epoch. */
  private record SentinelView(Address primary, long epoch) {}

  @Override
  public CompletableFuture<SlotMap> discover() {
    return connections.queryAll(sentinels, this::viewOf).thenApply(SentinelTopology::newest);
  }

  /** Where the epochs do not decide, the majority does. */
  private static SlotMap newest(List<SentinelView> views) {
    SentinelView newest =
        Collections.max(
            views,
            Comparator.comparingLong(SentinelView::epoch)
                .thenComparingInt(view -> Collections.frequency(views, view)));
    return SlotMap.of(newest.primary(), true, newest.epoch() != NO_EPOCH);
  }

  /** Asks for the epoch first, so that an old address is never paired with a new epoch. */
  private CompletableFuture<SentinelView> viewOf(Address sentinel) {
    return connections
        .query(sentinel, CommandType.SENTINEL, "master", name)
        .thenApply(SentinelTopology::epoch)
        .exceptionally(
            failure -> {
              RedisFailure error = RedisFailure.of(failure);
              if (!error.isRefusal()) {
                throw error;
              }
              return NO_EPOCH;
            })
        .thenCompose(
            epoch ->
                connections
                    .query(sentinel, CommandType.SENTINEL, "get-master-addr-by-name", name)
                    .thenApply(reply -> new SentinelView(address(reply), epoch)));
  }

  private Address address(Reply reply) {
    if (reply.size() < 2) {
      throw new RedisFailure("the sentinels know no primary named " + name);
    }
    return new Address(reply.text(0), (int) reply.number(1));
  }

  private static long epoch(Reply fields) {
    for (int i = 0; i < fields.size(); i += 2) {
      if (fields.text(i).equals("config-epoch")) {
        return Long.parseLong(fields.text(i + 1));
      }
    }
    return 0;
  }
}
