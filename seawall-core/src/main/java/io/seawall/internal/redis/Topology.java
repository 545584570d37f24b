package io.seawall.internal.redis;

import java.util.concurrent.CompletableFuture;

/** A way to find out where the primaries are. */
interface Topology {
  /** Asks anew. Fails if nobody answers. Calls do not overlap. */
  CompletableFuture<SlotMap> discover();
}
