package io.seawall.internal.redis;

import java.util.concurrent.CompletableFuture;

/** A way to find out where the primaries are. */
interface Topology {
  /** Queries the servers again. Fails if none answers. Calls do not overlap. */
  CompletableFuture<SlotMap> discover();
}
