package io.seawall.console;

import static org.awaitility.Awaitility.await;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.awaitility.core.ThrowingRunnable;

/** A node with two caches on a made-up database, and a console with actions. */
final class Node implements AutoCloseable {
  static final String TOKEN = "correct-horse-battery";

  final AtomicInteger loads = new AtomicInteger();
  final AtomicInteger scans = new AtomicInteger();
  final Seawall seawall;
  final ConsoleServer server;

  /** Has the rows 1 to 100, and a filter. */
  final GuardedCache<Long, String> products;

  /** Has a row for every key. */
  final GuardedCache<String, String> pages;

  volatile boolean databaseDown;
  volatile boolean scansFail;

  /** Loads wait for this. */
  volatile CompletableFuture<?> databaseAnswers = CompletableFuture.completedFuture(null);

  Node(String redis, String namespace, String name) {
    this(RedisSettings.of(redis), namespace, name);
  }

  Node(RedisSettings redis, String namespace, String name) {
    seawall =
        Seawall.builder()
            // A busy machine must not look like an outage.
            .redis(redis.timeout(Duration.ofSeconds(10)))
            .namespace(namespace)
            .nodeName(name)
            .callers(callers -> callers.identifyBy(() -> null).allow("10.0.0.0/8"))
            .build();
    products =
        seawall
            .cache("products", Long.class, String.class)
            .sourceLag(Duration.ZERO)
            .validKeys(id -> id > 0)
            .tags((id, product) -> List.of("shelf:" + id / 10))
            .filter(
                1_000,
                () -> {
                  scans.incrementAndGet();
                  if (scansFail) {
                    throw new UnsupportedOperationException("No such table.");
                  }
                  return LongStream.rangeClosed(1, 100).boxed();
                })
            .build(id -> id <= 100 ? load("Teapot " + id) : null);
    pages = seawall.cache("pages", String.class, String.class).build(key -> load("Page " + key));
    products.ready().join();
    server = Console.of(seawall).withActions(TOKEN).listen(0);
  }

  static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(Duration.ofSeconds(60))
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(50))
        .untilAsserted(assertion);
  }

  private String load(String row) {
    if (databaseDown) {
      throw new UncheckedIOException(new IOException("The database is down."));
    }
    databaseAnswers.join();
    loads.incrementAndGet();
    return row;
  }

  @Override
  public void close() {
    server.close();
    seawall.close();
  }
}
