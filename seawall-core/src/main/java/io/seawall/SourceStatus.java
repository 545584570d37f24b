package io.seawall;

/**
 * One source's guard on this node, right now.
 *
 * @param name the source's name
 * @param limit how many loads this node may run at once
 * @param running loads that hold a permit
 * @param waiting loads that wait for one
 * @param abandoned loads that timed out, gave up their permit, and have still not returned
 * @param failing whether the breaker lets only probes through
 */
public record SourceStatus(
    String name, int limit, int running, int waiting, int abandoned, boolean failing) {}
