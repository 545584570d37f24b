package io.seawall.benchmarks.sliced;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.SPEED;
import static io.seawall.benchmarks.sliced.Entrant.PEERS;
import static io.seawall.benchmarks.sliced.Entrant.SEAWALL;
import static io.seawall.benchmarks.sliced.Entrant.SPRING;

import io.seawall.benchmarks.client.BulkService;
import io.seawall.benchmarks.client.SeawallVariants;
import io.seawall.benchmarks.client.StockService;
import io.seawall.benchmarks.report.Target;
import java.util.List;

/** What write intents, tags, tenants, dependencies and the bulk annotation cost. */
public final class FeatureCells {
  private static final Entrant PLAIN = new Entrant("Seawall", SeawallVariants::plain);
  private static final Entrant TAGGED =
      new Entrant("Seawall, three tags", SeawallVariants::withThreeTags);
  private static final Entrant TENANT =
      new Entrant("Seawall, a tenant", SeawallVariants::withTenant);
  private static final Target SPEED_WITH_TAGS = Target.of("Tags", TAGGED, SPEED).against(PLAIN);
  private static final Target SPEED_WITH_TENANT = Target.of("Tenant", TENANT, SPEED).against(PLAIN);

  private FeatureCells() {}

  public static List<Cell> all() {
    return List.of(
        Cell.of("write-intent", "write, with a change that takes no time", Task.WRITE)
            .targets(Target.of("Speed", SEAWALL, SPEED).against(PEERS)),
        Cell.of("tags-local", "Local hit with tags or a tenant", Task.fromMemory(Reads::get))
            .threads(2)
            .between(PLAIN, TAGGED, TENANT)
            .columns(SPEED, ALLOCATION)
            // A tenth more time for each hit.
            .targets(SPEED_WITH_TAGS.atLeast(1 / 1.1), SPEED_WITH_TENANT),
        Cell.of("tags-hit", "Redis hit with tags or a tenant", Task.HIT)
            .between(PLAIN, TAGGED, TENANT)
            .targets(SPEED_WITH_TAGS.atLeast(0.7), SPEED_WITH_TENANT),
        page("page-local", "Local hit on", Task.fromMemory(Reads::get), 2),
        page("page-hit", "Redis hit on", Task.HIT, 64),
        page("page-miss", "Cold miss of", Task.MISS, 64),
        bulk(3, 64),
        bulk(300, 8));
  }

  /** These need PostgreSQL. The pool has ten connections. */
  public static List<Cell> transactions() {
    return List.of(transaction("transaction", 8), transaction("transaction-1", 1));
  }

  private static Cell transaction(String name, int threads) {
    return Cell.of(name, "A @Transactional update with @CacheEvict, on PostgreSQL", Task.WRITE)
        .threads(threads)
        .between(
            new Entrant("Seawall's starter", StockService::onStarter),
            new Entrant("Spring Data Redis", StockService::onRedisManager))
        .atLeast(0.9);
  }

  private static Cell page(String name, String read, Task task, int threads) {
    Entrant depending =
        new Entrant("Seawall, dependsOnReads", needs -> SeawallVariants.pages(needs, true));
    Entrant plain = new Entrant("Seawall", needs -> SeawallVariants.pages(needs, false));
    String title = "%s a page of %d products".formatted(read, SeawallVariants.PRODUCTS_ON_A_PAGE);
    return Cell.of(name, title, task)
        .threads(threads)
        .between(depending, plain)
        .targets(Target.of("Speed", depending, SPEED).against(plain));
  }

  /** Spring has no such annotation, so its entrant is a hand-written {@code multiGet}. */
  private static Cell bulk(int ids, int threads) {
    Entrant annotated = new Entrant("Seawall's @CacheableEach", BulkService::onStarter);
    Target speed = Target.of("Speed", annotated, SPEED);
    return Cell.of("each-" + ids, "Redis hits for %d ids, by id".formatted(ids), Task.bulk(ids))
        .threads(threads)
        .between(annotated, PLAIN, SPRING)
        .targets(speed.against(SPRING).atLeast(Cell.Builder.FLOOR), speed.against(PLAIN));
  }
}
