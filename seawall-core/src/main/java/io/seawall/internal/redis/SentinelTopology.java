package io.seawall.internal.redis;

import io.lettuce.core.protocol.CommandType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Follows the sentinels. They are asked all the time, not only after an error, because a primary
 * that they have given up on may go on answering as if it were one.
 */
record SentinelTopology(String name, List<Address> sentinels, TopologyConnections informants)
    implements Topology {

  /** A sentinel's view. Each failover raises the epoch. */
  private record SentinelView(Address primary, long epoch) {}

  @Override
  public CompletableFuture<SlotMap> discover() {
    return informants
        .queryAll(sentinels, this::opinionOf)
        .thenApply(
            opinions -> Collections.max(opinions, Comparator.comparingLong(SentinelView::epoch)))
        .thenApply(newest -> new SlotMap(List.of(newest.primary()), true));
  }

  /** Asks for the epoch first, so that an old address is never paired with a new epoch. */
  private CompletableFuture<SentinelView> opinionOf(Address sentinel) {
    return informants
        .ask(sentinel, CommandType.SENTINEL, "master", name)
        .thenApply(SentinelTopology::epoch)
        .thenCompose(
            epoch ->
                informants
                    .ask(sentinel, CommandType.SENTINEL, "get-master-addr-by-name", name)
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
