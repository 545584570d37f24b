package io.seawall.shop.storms;

import io.seawall.GuardedCache;
import io.seawall.shop.Carts;
import io.seawall.shop.Catalog;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.springframework.scheduling.annotation.Scheduled;

/** Steady shoppers, and the requests of each storm. It only reads the database. */
final class Traffic {
  private static final int TICKS_A_SECOND = 50;
  private static final int PRODUCTS = 1_000;
  private static final int BEST_SELLERS = 100;
  private static final long ON_SALE = 777;

  private final Weather weather;
  private final Crowd crowd;
  private final Catalog catalog;
  private final Carts carts;
  private final GuardedCache<Long, ?> pages;
  private final Random random = new Random();

  Traffic(Weather weather, Crowd crowd, Catalog catalog, Carts carts, GuardedCache<Long, ?> pages) {
    this.weather = weather;
    this.crowd = crowd;
    this.catalog = catalog;
    this.carts = carts;
    this.pages = pages;
  }

  @Scheduled(fixedRate = 1_000 / TICKS_A_SECOND)
  void tick() {
    shop(400, () -> catalog.product(bestSeller()));
    shop(50, () -> catalog.stock(random.nextLong(1, 21)));
    shop(50, () -> carts.price(List.of(1L, bestSeller())));
    if (weather.has(Storm.BREAKDOWN)) {
      shop(2_500, () -> catalog.product(ON_SALE));
    }
    if (weather.has(Storm.AVALANCHE)) {
      shop(600, this::browse);
    }
    if (weather.has(Storm.DATABASE_DOWN)) {
      shop(100, this::browse);
    }
    if (weather.has(Storm.PENETRATION)) {
      atRate(
          900, () -> crowd.send(scanner(), () -> catalog.product(random.nextLong(2_000, 1 << 30))));
    }
  }

  /** An invalidation stands in for an expiry, which would take half a minute to come round. */
  @Scheduled(fixedRate = 1_000)
  void expire() {
    if (weather.has(Storm.BREAKDOWN)) {
      pages.invalidate(ON_SALE);
    }
    if (weather.has(Storm.AVALANCHE) && weather.secondsLeft(Storm.AVALANCHE) % 3 == 0) {
      pages.invalidateAll(LongStream.rangeClosed(1, PRODUCTS).boxed().toList());
    }
  }

  private void shop(int perSecond, Runnable request) {
    atRate(perSecond, () -> crowd.send("198.51.100." + random.nextInt(1, 201), request));
  }

  private static void atRate(int perSecond, Runnable action) {
    for (int i = 0; i < perSecond / TICKS_A_SECOND; i++) {
      action.run();
    }
  }

  private void browse() {
    catalog.product(random.nextLong(PRODUCTS) + 1);
  }

  private long bestSeller() {
    return 1 + (long) (BEST_SELLERS * Math.pow(random.nextDouble(), 1.5));
  }

  /** One of ten addresses, which move on as bans catch up with them. */
  private String scanner() {
    long first = System.currentTimeMillis() / 500;
    return "203.0.113." + (first + random.nextInt(10)) % 250;
  }
}
