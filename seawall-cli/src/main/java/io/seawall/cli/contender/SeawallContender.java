package io.seawall.cli.contender;

import io.seawall.CacheBuilder;
import io.seawall.FilterStats;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.DrillException;
import io.seawall.cli.drill.Row;
import io.seawall.cli.drill.Stage;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Seawall, with its defences at their defaults. */
public final class SeawallContender implements Contender {
  /** What the default comes to with an ordinary time to live, which the storms cut to seconds. */
  private static final Duration STALE_IF_ERROR = Duration.ofMinutes(5);

  private static final ThreadLocal<@Nullable String> CALLER = new ThreadLocal<>();

  private static final int BATCH_SIZE = 100;

  /** A departure from the drill's usual set-up. */
  enum Extra {
    WARM_UP,
    FILTER,
    CALLER_LIMITS,
    MERGED_LOADS,
    /** Nothing is said about the source. Otherwise a node's ceiling is its share of the pool. */
    DEFAULT_SOURCE,
    /** A fixed limit of one load on each node. */
    ONE_LOAD
  }

  private final String name;
  private final boolean judged;
  private final Set<Extra> extras;

  public SeawallContender() {
    this("Seawall", true, Set.of());
  }

  SeawallContender(String name, boolean judged, Set<Extra> extras) {
    this.name = name;
    this.judged = judged;
    this.extras = extras;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isJudged() {
    return judged;
  }

  @Override
  public Node start(Setup setup) {
    Seawall seawall = node(setup);
    GuardedCache<String, Row> rows = cache(seawall, setup);
    return new SeawallNode(seawall, rows, extras.contains(Extra.CALLER_LIMITS));
  }

  private record SeawallNode(Seawall seawall, GuardedCache<String, Row> rows, boolean limited)
      implements Node {
    @Override
    public boolean admit(String caller) {
      CALLER.set(caller);
      return !limited || seawall.callers().admit(caller) == null;
    }

    @Override
    public @Nullable Row get(String key) {
      return rows.get(key);
    }

    @Override
    public void awaitReady() throws InterruptedException {
      try {
        rows.ready().get();
      } catch (ExecutionException e) {
        throw new DrillException("Seawall did not become ready", e);
      }
    }

    @Override
    public void invalidate(String key) {
      rows.invalidate(key);
    }

    @Override
    public void write(String key, Change change) throws SQLException {
      rows.write(
          key,
          () -> {
            change.commit();
          });
    }

    @Override
    public long refreshes() {
      return rows.stats().refreshes();
    }

    @Override
    public long letThrough() {
      FilterStats filter = rows.filterStats();
      return filter == null ? 0 : filter.letThrough();
    }

    @Override
    public void close() {
      seawall.close();
    }
  }

  private Seawall node(Setup setup) {
    SeawallBuilder node =
        Seawall.builder()
            .redis(RedisSettings.of(setup.redisUri()).timeout(setup.redisTimeout()))
            .namespace(setup.namespace());
    if (!extras.contains(Extra.DEFAULT_SOURCE)) {
      int ceiling = extras.contains(Extra.ONE_LOAD) ? 1 : Database.CONNECTIONS / Stage.NODES;
      node.source("default", source -> source.maxConcurrentLoads(ceiling));
    }
    if (extras.contains(Extra.CALLER_LIMITS)) {
      node.callers(callers -> callers.identifyBy(CALLER::get));
    }
    return node.build();
  }

  private GuardedCache<String, Row> cache(Seawall seawall, Setup setup) {
    CacheBuilder<String, Row> cache =
        seawall
            .cache("rows", String.class, Row.class)
            .ttl(setup.ttl())
            .localSize(setup.keys().size())
            .staleIfError(STALE_IF_ERROR);
    if (extras.contains(Extra.WARM_UP)) {
      cache.warmUp(setup.keys()::stream);
    }
    if (extras.contains(Extra.FILTER)) {
      cache.filter(setup.keys().size(), setup.keys()::stream);
    }
    if (extras.contains(Extra.MERGED_LOADS)) {
      return cache.mergeLoads().build(setup.loader()::loadAll, BATCH_SIZE);
    }
    return cache.build(setup.loader()::load);
  }
}
