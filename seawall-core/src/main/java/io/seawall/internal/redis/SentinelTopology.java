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

  /** A sentinel's view. Each failover raises the epoch. */
  private record SentinelView(Address primary, long epoch) {}

  @Override
  public CompletableFuture<SlotMap> discover() {
    return connections
        .queryAll(sentinels, this::viewOf)
        .thenApply(views -> Collections.max(views, Comparator.comparingLong(SentinelView::epoch)))
        .thenApply(newest -> new SlotMap(List.of(newest.primary()), true));
  }

  /** Asks for the epoch first, so that an old address is never paired with a new epoch. */
  private CompletableFuture<SentinelView> viewOf(Address sentinel) {
    return connections
        .query(sentinel, CommandType.SENTINEL, "master", name)
        .thenApply(SentinelTopology::epoch)
        .thenCompose(
            epoch ->
                connections
                    .query(sentinel, CommandType.SENTINEL, "get-master-addr-by-name", name)
                    .thenApply(reply -> new Address(reply.text(0), Integer.parseInt(reply.text(1))))
                    .thenApply(primary -> new SentinelView(primary, epoch)));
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
