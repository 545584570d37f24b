package io.seawall.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.seawall.Seawall;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * The meters of a node and of its caches, including those that are built later. They read counts
 * that the node keeps anyway, when the registry asks, so they add nothing to a read. No tag holds a
 * key or a caller. The Spring starter binds them by itself.
 */
public final class SeawallMetrics implements MeterBinder, AutoCloseable {
  private final Seawall seawall;
  private final Tags tags;
  private final Function<String, ? extends Iterable<Tag>> standardTags;
  private final List<Registrations> bound = new CopyOnWriteArrayList<>();

  /** Meters whose {@code cache.*} ones are tagged like those of Micrometer's own cache binders. */
  public SeawallMetrics(Seawall seawall) {
    this(seawall, Tags.empty(), cache -> Tags.empty());
  }

  /**
   * Meters with further tags.
   *
   * @param tags for every meter, such as one that tells two nodes in one registry apart
   * @param standardTags for the {@code cache.*} meters, by the cache's name. Other caches in the
   *     registry use those names too, and Prometheus wants the same tag keys on all of them.
   */
  public SeawallMetrics(
      Seawall seawall, Iterable<Tag> tags, Function<String, ? extends Iterable<Tag>> standardTags) {
    this.seawall = seawall;
    this.tags = Tags.of(tags);
    this.standardTags = standardTags;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Registrations registrations = new Registrations(registry);
    bound.add(registrations);
    Meters meters = new Meters(registrations, tags);
    RecentReport report = new RecentReport(seawall.monitor(), registry.config().clock());
    new NodeMeters(seawall, report, meters).register();
    seawall
        .monitor()
        .onEachCache(
            cache ->
                new CacheMeters(cache, report, meters.with("cache", cache.name()))
                    .register(standardTags.apply(cache.name())));
  }

  /** Removes the meters from every registry. The node stays open. */
  @Override
  public void close() {
    bound.forEach(Registrations::close);
  }
}
