package io.seawall.spring.config;

import io.seawall.Seawall;
import io.seawall.spi.NamespaceRegistry;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.routing.PartitionRegistry;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;

/**
 * Makes an application choose its namespace if another has a cache of the same name. Under
 * RedisCacheManager the two shared that cache, and their default namespaces keep them apart.
 *
 * <p>As the first lifecycle bean, it runs after the caches are listed and before requests arrive.
 */
@ConditionalOnClass(name = "org.springframework.data.redis.cache.RedisCacheManager")
final class NamespaceCheck implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(NamespaceCheck.class);

  private final ObjectProvider<Seawall> node;
  private final ObjectProvider<PartitionRegistry> caches;
  private final String own;
  private volatile boolean checked;

  NamespaceCheck(
      ObjectProvider<Seawall> node,
      ObjectProvider<PartitionRegistry> caches,
      Environment environment) {
    this.node = node;
    this.caches = caches;
    own = NodeConfiguration.defaultNamespace(environment);
  }

  @Override
  public void start() {
    caches.ifAvailable(
        served -> node.getObject().namespaceRegistry().ifPresent(it -> check(it, served)));
    checked = true;
  }

  /** The node removes its record when it closes. */
  @Override
  public void stop() {}

  @Override
  public boolean isRunning() {
    return checked;
  }

  @Override
  public int getPhase() {
    return Integer.MIN_VALUE;
  }

  private void check(NamespaceRegistry registry, PartitionRegistry served) {
    registry
        .register(
            served::servedNames, (other, names) -> LOG.warn(conflict(other, names).getMessage()))
        .forEach(
            (other, names) -> {
              throw conflict(other, names);
            });
  }

  private MisconfigurationException conflict(String other, Set<String> names) {
    return new MisconfigurationException(
        ("Application '%s' uses the same Redis, and also has the caches %s. RedisCacheManager would"
                + " share them. Seawall keeps applications apart by their names, so neither would"
                + " see the other's evictions.")
            .formatted(other, names),
        "Set seawall.namespace=%s to share the caches, or seawall.namespace=%s to stay apart."
            .formatted(other, own));
  }
}
