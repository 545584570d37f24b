package io.seawall.benchmarks.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The rows behind every cache, and the limits that every cache is given. */
public final class Catalogue {
  public static final String CACHE = "products";
  public static final int LOCAL_SIZE = 10_000;
  public static final Duration TTL = Duration.ofMinutes(30);

  /** No row has this id, or a higher one. */
  public static final long FIRST_ABSENT = 1_000_000_000;

  public static final String DESCRIPTION =
      "A compact keyboard with quiet switches, a metal case and a cable that comes off. Model 4096";

  private static final String PREFIX = "product-";

  private Catalogue() {}

  /** Keys are strings, because JetCache would turn any other key into JSON at each read. */
  public static String key(long id) {
    return PREFIX + id;
  }

  public static long id(String key) {
    return Long.parseLong(key, PREFIX.length(), key.length(), 10);
  }

  /** New strings at each call, so that no cache can match a key by its identity alone. */
  public static List<String> keys(int rows) {
    return LongStream.range(0, rows)
        .mapToObj(Catalogue::key)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  public static Product product(String key) {
    return product(id(key), DESCRIPTION);
  }

  public static Product product(long id, String description) {
    return new Product(
        id,
        "Mechanical keyboard " + id,
        description,
        4_900L + id,
        (int) (id % 500),
        List.of("office", "keyboards", "usb-c"));
  }
}
