package io.seawall.cli.invalidate;

import static java.util.Objects.requireNonNullElse;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.cli.text.Troubles;
import io.seawall.monitor.CacheReport;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * A node that only writes. A cache hides trouble with Redis from its callers, so after each write
 * this asks the node whether anything is still unsent.
 */
public final class Announcer implements AutoCloseable {
  private final Seawall node;
  private final Duration patience;

  /** Takes over the node, and closes it in the end. */
  public Announcer(Seawall node, Duration patience) {
    this.node = node;
    this.patience = patience;
  }

  /** An invalidation removes an entry whatever the type of its value. */
  public GuardedCache<Object, String> cache(
      String name, Consumer<CacheBuilder<Object, ?>> settings) {
    CacheBuilder<Object, String> builder = node.cache(name, Object.class, String.class);
    settings.accept(builder);
    return builder.build(key -> null);
  }

  /** The caches that the other nodes of the namespace have lately reported, by name. */
  public List<String> cachesInUse() {
    return node.monitor().fleet().nodes().stream()
        .filter(other -> !other.id().equals(node.monitor().node().id()))
        .flatMap(other -> other.caches().stream())
        .map(CacheReport::name)
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether Redis dropped the entries, and logged that for the other nodes, in time. */
  public boolean invalidate(GuardedCache<Object, ?> cache, List<Object> keys)
      throws InterruptedException {
    cache.invalidateAll(keys);
    return acknowledged();
  }

  /** Like {@link #invalidate}, for the whole cache. */
  public boolean clear(GuardedCache<?, ?> cache) throws InterruptedException {
    cache.clear();
    return acknowledged();
  }

  /** Like {@link #invalidate}, for the entries of all caches that have one of the tags. */
  public boolean invalidateTags(List<String> tags) throws InterruptedException {
    node.invalidateTags(tags);
    return acknowledged();
  }

  /** Why Redis may not have acknowledged a write. */
  public String trouble() {
    return Troubles.withRemedy(
        requireNonNullElse(
            node.status().lastRedisTrouble(), "it may refuse writes, which seawall doctor shows"));
  }

  @Override
  public void close() {
    node.close();
  }

  /** The node repeats what is unsent by itself, so a failover is only a pause. */
  private boolean acknowledged() throws InterruptedException {
    long began = System.nanoTime();
    while (node.status().unsentWrites() > 0) {
      if (System.nanoTime() - began > patience.toNanos()) {
        return false;
      }
      Thread.sleep(1);
    }
    return true;
  }
}
