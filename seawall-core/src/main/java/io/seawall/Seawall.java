package io.seawall;

import io.seawall.internal.coherence.Tags;
import io.seawall.internal.key.Tenants;
import io.seawall.internal.monitor.Registry;
import io.seawall.internal.node.Node;
import io.seawall.monitor.Monitor;
import io.seawall.spi.IntegratedCache;
import io.seawall.spi.NamespaceRegistry;
import io.seawall.spi.TenantBinding;
import io.seawall.spi.WriteIntent;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One node: the connections to Redis, the guards of the sources, and the caches that share them. An
 * application needs one, and closes it at shutdown.
 */
public final class Seawall implements AutoCloseable {
  private final Node node;
  private final boolean hasDefaultNamespace;

  Seawall(Node node, boolean hasDefaultNamespace) {
    this.node = node;
    this.hasDefaultNamespace = hasDefaultNamespace;
  }

  /** Starts on a node. Without {@link SeawallBuilder#redis} it runs in one process. */
  public static SeawallBuilder builder() {
    return new SeawallBuilder();
  }

  /** Starts on a cache. Nodes of one namespace that use the same name share its entries. */
  public <K, V> CacheBuilder<K, V> cache(String name, Class<K> keyClass, Class<V> valueClass) {
    return cache(name, TypeRef.of(keyClass), TypeRef.of(valueClass));
  }

  /** Starts on a cache whose values have a generic type. */
  public <K, V> CacheBuilder<K, V> cache(String name, Class<K> keyClass, TypeRef<V> valueType) {
    return cache(name, TypeRef.of(keyClass), valueType);
  }

  /** Starts on a cache whose keys and values have generic types. */
  public <K, V> CacheBuilder<K, V> cache(String name, TypeRef<K> keyType, TypeRef<V> valueType) {
    return new CacheBuilder<>(node, Rules.name("A cache's name", name), keyType, valueType);
  }

  /**
   * Drops every entry that has the tag, in all caches and on all nodes. It costs the same for any
   * number of entries.
   *
   * @return the same as {@link GuardedCache#invalidate}
   * @see CacheBuilder#tags
   */
  public boolean invalidateTag(String tag) {
    return invalidateTags(Collections.singleton(tag));
  }

  /** Like {@link #invalidateTag}, for several tags. */
  public boolean invalidateTags(Collection<String> tags) {
    return node.tagCache().invalidateAll(node.tagKeys(tags));
  }

  /** Like {@link #invalidateTags}, without blocking. */
  public WriteFuture invalidateTagsAsync(Collection<String> tags) {
    return node.tagCache().invalidateAllAsync(node.tagKeys(tags));
  }

  /**
   * Like {@link GuardedCache#write(Object, SourceChange)}, for a change that outdates these tags.
   */
  public <T extends @Nullable Object, E extends Exception> T writeTags(
      Collection<String> tags, SourceChange<T, E> change) throws E {
    return node.tagCache().writeAll(node.tagKeys(tags), change);
  }

  /** The same, for a change without a result. */
  public <E extends Exception> boolean writeTags(
      Collection<String> tags, SourceChange.WithoutResult<E> change) throws E {
    return node.tagCache().writeAll(node.tagKeys(tags), change);
  }

  /** For a framework: the first half of {@link #writeTags}. See {@link IntegratedCache#intend}. */
  public WriteIntent intendTags(Collection<String> tags) {
    return node.tagCache().intend(node.tagKeys(tags));
  }

  /** For a framework: the calling thread's tenant. Null if the node has no tenants. */
  public @Nullable TenantBinding bindTenant() {
    Tenants tenants = node.tenants();
    return tenants == null ? null : new TenantBinding(tenants.current().get());
  }

  /** For a framework: whether the node was given a {@link SeawallBuilder#tenant}. */
  public boolean hasTenants() {
    return node.tenants() != null;
  }

  /** Drops one tenant's entries in every cache, whichever tenant calls it. */
  public boolean clearTenant(String tenant) {
    return node.clearTenants(Tags.ofTenant(Objects.requireNonNull(tenant, "tenant"), null));
  }

  /** Drops all tenants' entries in every cache. */
  public boolean clearAllTenants() {
    return node.clearTenants(Tags.ofAllTenants());
  }

  /**
   * The rate limit and the bans.
   *
   * @throws IllegalStateException unless they were turned on with {@link SeawallBuilder#callers}
   */
  public Callers callers() {
    Callers callers = node.callers();
    if (callers == null) {
      throw new IllegalStateException(
          "Limits on callers are off. Turn them on with Seawall.builder().callers(...).");
    }
    return callers;
  }

  /** The fleet's counts, hot keys and alerts, and an operator's actions. */
  public Monitor monitor() {
    return node.monitor();
  }

  /** This node's health. */
  public NodeStatus status() {
    return node.status();
  }

  /** Present if the node has Redis, and uses its {@link SeawallBuilder#defaultNamespace}. */
  public Optional<NamespaceRegistry> namespaceRegistry() {
    Registry registry = hasDefaultNamespace ? node.monitor().registry() : null;
    return registry == null ? Optional.empty() : Optional.of(registry::register);
  }

  /** Gives unsent writes up to two seconds to reach Redis, then frees connections and threads. */
  @Override
  public void close() {
    node.close();
  }

  Node node() {
    return node;
  }
}
