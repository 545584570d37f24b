package io.seawall.benchmarks.jmh;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.SPEED;

import io.seawall.benchmarks.client.Application;
import io.seawall.benchmarks.client.Application.Style;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Client;
import io.seawall.benchmarks.client.Database;
import io.seawall.benchmarks.client.Needs;
import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Target;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.CacheManager;
import org.springframework.cache.caffeine.CaffeineCacheManager;

/** Local hits on a {@code @Cacheable} method, through Spring's proxy. */
final class SpringSuite {
  private SpringSuite() {}

  static Contest<Entrant> contest(Style style) {
    Entrant starter =
        entrant("Seawall's starter, local hit", style, Application::onStarter, Hits::fromMemory);
    Entrant caffeine =
        entrant(
            "CaffeineCacheManager",
            style,
            needs -> Application.on(needs, caffeineManager(style)),
            Hits::fromMemory);
    List<Entrant> entrants = new ArrayList<>(List.of(starter, caffeine));
    Target speed = Target.of("Speed", starter, SPEED);
    List<Target> targets = new ArrayList<>();
    if (style == Style.PLAIN) {
      Entrant redis =
          entrant("RedisCacheManager", style, Application::onRedisManager, Hits::fromRedis);
      entrants.add(redis);
      targets.addAll(List.of(speed.against(caffeine).atLeast(1), speed.against(redis).atLeast(20)));
    } else {
      targets.add(speed.against(caffeine).atLeast(0.9));
    }
    String kind = style.name().toLowerCase(Locale.ROOT);
    return new Contest<>(
        "spring-" + kind,
        "Local hit on a " + kind + " @Cacheable method, 2 threads",
        List.of(SPEED, ALLOCATION),
        entrants,
        targets);
  }

  private static CacheManager caffeineManager(Style style) {
    CaffeineCacheManager manager = new CaffeineCacheManager();
    manager.setCaffeine(CaffeineSetUps.builder());
    manager.setAsyncCacheMode(style == Style.REACTIVE);
    return manager;
  }

  /** Fills the cache through the method, which must not run again once the timing has begun. */
  private static Entrant entrant(
      String name,
      Style style,
      Function<Needs, Application> start,
      BiFunction<Rig, Function<String, ? extends @Nullable Object>, Workload> tier) {
    return new Entrant(
        name,
        rig -> {
          Database database = new Database(Catalogue.DESCRIPTION, Duration.ZERO);
          Client client = start.apply(new Needs(rig.site(), database, true, 0)).client(style);
          client.fill(Hits.keys());
          Workload workload = tier.apply(rig, client::get);
          long before = database.queries();
          rig.afterwards(
              reads -> {
                long runs = database.queries() - before;
                Validity.verify(
                    runs == 0, "the cache answered: the method ran %d times".formatted(runs));
              });
          return workload;
        });
  }
}
