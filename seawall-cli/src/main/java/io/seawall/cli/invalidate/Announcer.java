package io.seawall.cli.invalidate;

import static java.util.Objects.requireNonNullElse;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.cli.text.CommandException;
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
  private final GuardedCache<Object, String> cache;
  private final Duration patience;

  /** Connects. An invalidation removes an entry whatever the type of its value. */
  public Announcer(
      RedisSettings redis,
      String namespace,
      String cacheName,
      Consumer<CacheBuilder<Object, ?>> settings,
      Duration patience) {
    this.patience = patience;
    node = start(redis, namespace);
    CacheBuilder<Object, String> builder = node.cache(cacheName, Object.class, String.class);
    settings.accept(builder);
    cache = builder.build(key -> null);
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
  public boolean invalidate(List<Object> keys) throws InterruptedException {
    cache.invalidateAll(keys);
    return acknowledged();
  }

  /** Like {@link #invalidate}, for the whole cache. */
  public boolean clear() throws InterruptedException {
    cache.clear();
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

  /** A node would start without Redis, but here a wrong address has to be told at once. */
  private static Seawall start(RedisSettings redis, String namespace) {
    Seawall node;
    try {
      node = Seawall.builder().redis(redis).namespace(namespace).writesOnly().build();
    } catch (IllegalStateException refused) {
      // The first sentence has Redis's words. The advice after it knows nothing of the options.
      String words = String.valueOf(refused.getMessage()).split("\\. ", 2)[0];
      throw new CommandException(Troubles.withRemedy(words));
    }
    NodeStatus status = node.status();
    if (status.redis() == RedisState.DOWN) {
      node.close();
      String trouble = requireNonNullElse(status.lastRedisTrouble(), "no answer");
      throw new CommandException("cannot use Redis: " + Troubles.withRemedy(trouble));
    }
    return node;
  }
}
