package io.seawall.benchmarks.client;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Seawall with one feature turned on. Each has a namespace of its own, so they can share Redis. */
public final class SeawallVariants {
  public static final int PRODUCTS_ON_A_PAGE = 20;

  private static final int DIFFERENT_PAGES = 100;
  private static final ThreadLocal<String> TENANT = ThreadLocal.withInitial(() -> "acme");

  /** Shares no tag and no product with a timed row, whose life a write would cut short. */
  private static final long PROBE = -1;

  private SeawallVariants() {}

  public static Client plain(Needs needs) {
    return new SeawallClient(needs, node(needs, "plain"), UnaryOperator.identity());
  }

  public static Client mergingLoads(Needs needs) {
    return new SeawallClient(needs, node(needs, "merging"), CacheBuilder::mergeLoads);
  }

  public static Client readingPrimary(Needs needs) {
    return new SeawallClient(needs, node(needs, "primary"), CacheBuilder::readsPrimary);
  }

  public static Client withTenant(Needs needs) {
    Seawall node =
        SeawallClient.node(
            needs.site(), Seawall.builder().namespace("tenants").tenant(TENANT::get));
    return new SeawallClient(needs, node, UnaryOperator.identity());
  }

  /** One tag is the entry's alone, one is shared with a hundredth of the rest, one with a tenth. */
  public static Client withThreeTags(Needs needs) {
    Seawall node = node(needs, "tagged");
    Client client =
        new SeawallClient(needs, node, cache -> cache.tags((key, row) -> tags(row.id())));
    Validity.verify(
        loadsAgain(client, needs.database(), () -> node.invalidateTag(tags(PROBE).get(0))),
        "a tag drops its entry");
    return client;
  }

  /** A cache whose loader makes a query, and reads some products from another cache. */
  public static Client pages(Needs needs, boolean dependsOnReads) {
    Seawall node = node(needs, dependsOnReads ? "depends" : "ignores");
    Database parts = new Database(Catalogue.DESCRIPTION, Duration.ZERO);
    GuardedCache<String, Product> products =
        SeawallClient.builder(node, Catalogue.CACHE, Product.class)
            .build(parts::findAll, PRODUCTS_ON_A_PAGE);
    CacheBuilder<String, Product> builder =
        SeawallClient.builder(node, "pages", Product.class).localSize(needs.localSize());
    GuardedCache<String, Product> pages =
        (dependsOnReads ? builder.dependsOnReads() : builder)
            .build(
                key -> {
                  products.getAll(productsOn(Catalogue.id(key)));
                  return needs.database().find(key);
                });
    Client client = pages::get;
    Validity.verify(
        dependsOnReads
            == loadsAgain(
                client, needs.database(), () -> products.invalidateAll(productsOn(PROBE))),
        "a product's write drops its page exactly when that depends on its reads");
    return client;
  }

  private static List<String> tags(long id) {
    return List.of("product:" + id, "brand:" + id % 100, "category:" + id % 10);
  }

  private static List<String> productsOn(long page) {
    long first = page % DIFFERENT_PAGES * PRODUCTS_ON_A_PAGE;
    return LongStream.range(first, first + PRODUCTS_ON_A_PAGE).mapToObj(Catalogue::key).toList();
  }

  private static boolean loadsAgain(Client client, Database database, Runnable write) {
    client.get(Catalogue.key(PROBE));
    long queries = database.queries();
    write.run();
    client.get(Catalogue.key(PROBE));
    return database.queries() > queries;
  }

  private static Seawall node(Needs needs, String namespace) {
    return SeawallClient.node(needs.site(), Seawall.builder().namespace(namespace));
  }
}
