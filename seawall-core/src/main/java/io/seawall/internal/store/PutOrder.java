package io.seawall.internal.store;

import java.util.function.BooleanSupplier;

/**
 * What places a put among the other writes of its key.
 *
 * @param generation the cache's, from before the put was compared with its clears
 * @param madeSince a write after this time has overtaken it, which makes it an invalidation
 * @param heardOfWrite whether this node has since heard of a write, which only the store can date
 * @param lasting false if an earlier write limits the value to that write's lag window
 * @param superseded must be true before a later write of the key is sent
 */
public record PutOrder(
    long generation,
    long madeSince,
    boolean heardOfWrite,
    boolean lasting,
    BooleanSupplier superseded) {}
