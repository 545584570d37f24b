package io.seawall.internal.entry;

import java.util.Collection;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a cache's entries depend on.
 *
 * @param hasTenants whether its keys belong to the current tenant
 * @param isSharedByTenants whether the node has tenants, and this cache has opted out
 * @param strict whether each read asks the store for the stamps
 */
public record DependencyRules<K, V>(
    @Nullable BiFunction<? super K, ? super V, ? extends Collection<String>> tagsOf,
    boolean onReads,
    boolean hasTenants,
    boolean isSharedByTenants,
    boolean strict) {
  public boolean inUse() {
    return tagsOf != null || onReads || hasTenants;
  }
}
