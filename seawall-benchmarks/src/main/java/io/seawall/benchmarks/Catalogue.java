package io.seawall.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The rows behind every cache, and the limits that every cache is given. */
final class Catalogue {
  static final int ROWS = 8_192;
  static final int LOCAL_SIZE = 10_000;
  static final Duration TTL = Duration.ofMinutes(30);

  private static final String PREFIX = "product-";

  private Catalogue() {}

  /** Keys are strings, because JetCache would turn any other key into JSON at each read. */
  static String key(long id) {
    return PREFIX + id;
  }

  static int id(String key) {
    return Integer.parseInt(key.substring(PREFIX.length()));
  }

  /** New strings at each call, so that no cache can match a key by its identity alone. */
  static List<String> keys() {
    return LongStream.range(0, ROWS)
        .mapToObj(Catalogue::key)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  static Product product(String key) {
    int id = id(key);
    return new Product(
        id,
        "Mechanical keyboard " + id,
        "A compact keyboard with quiet switches, a metal case and a cable that comes off. Model "
            + id,
        4_900L + id,
        id % 500,
        List.of("office", "keyboards", "usb-c"));
  }

  static Map<String, Product> products() {
    return keys().stream().collect(Collectors.toMap(key -> key, Catalogue::product));
  }
}
