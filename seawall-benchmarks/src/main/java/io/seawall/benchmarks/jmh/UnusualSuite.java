package io.seawall.benchmarks.jmh;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.SPEED;

import io.seawall.benchmarks.client.Application;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Database;
import io.seawall.benchmarks.client.Needs;
import io.seawall.benchmarks.client.UnusualService;
import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Target;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.caffeine.CaffeineCacheManager;

/**
 * Calls through Spring's proxy with the keys, values and managers that cost Seawall the most work.
 */
final class UnusualSuite {
  private static final int KEYS = 512;

  /** One call of a cached method. */
  private interface Call {
    Object on(UnusualService service, String key);
  }

  private UnusualSuite() {}

  static List<Contest<Entrant>> contests() {
    Call byId = (service, key) -> service.name(Catalogue.id(key));
    Call evict =
        (service, key) -> {
          service.evict(Catalogue.id(key));
          return key;
        };
    return List.of(
        contest(
            "object-key",
            "Hit under a key of the application's class",
            (service, key) -> service.byQuery(new UnusualService.Query(key))),
        contest(
            "serialized-1", "Hit on one JdbcTemplate row", (service, key) -> service.rows(key, 1)),
        contest(
            "serialized-100",
            "Hit on 100 JdbcTemplate rows",
            (service, key) -> service.rows(key, 100)),
        contest("eviction", "Eviction under a Long, and so under its aliases", evict),
        contest(
            "tenant",
            "Hit behind a manager that adds the tenant to the name",
            byId,
            needs -> Application.takingOver(needs, new TenantManager()),
            needs -> Application.on(needs, new TenantManager())));
  }

  private static Contest<Entrant> contest(String name, String title, Call call) {
    return contest(
        name,
        title,
        call,
        Application::onStarter,
        needs -> Application.on(needs, caffeine(new CaffeineCacheManager())));
  }

  private static Contest<Entrant> contest(
      String name,
      String title,
      Call call,
      Function<Needs, Application> onSeawall,
      Function<Needs, Application> onCaffeine) {
    Entrant starter = entrant("Seawall's starter", onSeawall, call);
    Entrant caffeine = entrant("CaffeineCacheManager", onCaffeine, call);
    Entrant redis =
        entrant(
            "RedisCacheManager",
            needs -> Application.on(needs, Application.serializingManager(needs)),
            call);
    Target speed = Target.of("Speed", starter, SPEED);
    return new Contest<>(
        name,
        title + ", 2 threads",
        List.of(SPEED, ALLOCATION),
        List.of(starter, caffeine, redis),
        List.of(speed.against(caffeine).atLeast(2), speed.against(redis).atLeast(2)));
  }

  private static Entrant entrant(String name, Function<Needs, Application> start, Call call) {
    return new Entrant(
        name,
        rig -> {
          Database database = new Database(Catalogue.DESCRIPTION, Duration.ZERO);
          UnusualService service = start.apply(new Needs(rig.site(), database, true, 0)).unusual();
          Catalogue.keys(KEYS).forEach(key -> call.on(service, key));
          long before = database.queries();
          rig.afterwards(
              reads -> Validity.verify(database.queries() == before, "the cache answered"));
          return new Workload(Catalogue.keys(KEYS), key -> call.on(service, key), true);
        });
  }

  private static CacheManager caffeine(CaffeineCacheManager manager) {
    manager.setCaffeine(CaffeineSetUps.builder());
    return manager;
  }

  static class TenantManager extends CaffeineCacheManager {
    private static final ThreadLocal<String> TENANT = ThreadLocal.withInitial(() -> "acme");

    TenantManager() {
      setCaffeine(CaffeineSetUps.builder());
    }

    @Override
    public @Nullable Cache getCache(String name) {
      return super.getCache(name + ":" + TENANT.get());
    }
  }
}
