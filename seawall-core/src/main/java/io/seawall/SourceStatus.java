package io.seawall;

import io.seawall.internal.reflect.NotStored;
import org.jspecify.annotations.Nullable;

/**
 * One source's guard on this node, right now.
 *
 * @param name the source's name
 * @param limit how many loads this node may run at once
 * @param running loads that hold a permit
 * @param waiting loads that wait for one
 * @param abandoned loads that timed out, gave up their permit, and have still not returned
 * @param failing whether the loads of one of its caches fail or hang
 * @param limitReason why the limit is what it is; null for another node that does not report it
 */
public record SourceStatus(
    String name,
    int limit,
    int running,
    int waiting,
    int abandoned,
    boolean failing,
    @NotStored @Nullable LimitReason limitReason) {}
