package io.seawall.spi;

import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The live nodes on one Redis whose namespace is only a default. Two such namespaces with a cache
 * name in common are in conflict: they may have been meant to share the cache, and do not.
 */
public interface NamespaceRegistry {
  /**
   * Lists this node until it closes, unless it would be the first of its namespace and in conflict.
   * If Redis does not answer within a second, the node counts as free of conflicts for now.
   *
   * @param caches the names of the caches that the node serves, asked for once a second
   * @param onConflict told once of each namespace that the listed node is in conflict with, now or
   *     later, and of the common names
   * @return the conflicts that kept the node out, or none
   */
  Map<String, Set<String>> register(
      Supplier<Set<String>> caches, BiConsumer<String, Set<String>> onConflict);
}
