package io.seawall.spring.differential;

import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Runs rows on every provider. Rows share nodes, and those that wait do so side by side. */
final class Trials {
  /** Fewer than the loads that Seawall lets a source have at once. */
  private static final int THREADS = 12;

  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Map<Row, Map<Provider, Trial>> trials = new ConcurrentHashMap<>();

  private Trials() {}

  static Map<Row, Map<Provider, Trial>> of(List<Row> rows) {
    Trials run = new Trials();
    try {
      run.all(rows.stream().collect(groupingBy(Row::application, LinkedHashMap::new, toList())));
      return run.trials;
    } finally {
      run.threads.shutdownNow();
    }
  }

  private void all(Map<Application, List<Row>> applications) {
    Map<Application, CompletableFuture<?>> running = new HashMap<>();
    for (Provider provider : Provider.values()) {
      applications.forEach(
          (application, rows) -> {
            if (application.runsOn(provider)) {
              // A JCache manager belongs to a class loader, so an application has one run at a
              // time.
              Optional.ofNullable(running.get(application)).ifPresent(CompletableFuture::join);
              running.put(application, start(provider, application, rows));
            }
          });
    }
    running.values().forEach(CompletableFuture::join);
  }

  /** Rows that do not start together are halved, until the ones at fault are alone. */
  private CompletableFuture<?> start(Provider provider, Application application, List<Row> rows) {
    List<Class<?>> beans = rows.stream().flatMap(row -> row.beans().stream()).distinct().toList();
    Fleet fleet;
    try {
      fleet = new Fleet(provider, application, beans);
    } catch (RuntimeException | LinkageError e) {
      if (rows.size() == 1 || beans.isEmpty()) {
        rows.forEach(row -> keep(row, provider, Trial.notStarted(e)));
        return CompletableFuture.completedFuture(null);
      }
      int half = rows.size() / 2;
      return CompletableFuture.allOf(
          start(provider, application, rows.subList(0, half)),
          start(provider, application, rows.subList(half, rows.size())));
    }
    return CompletableFuture.allOf(
            rows.stream()
                .map(row -> runAsync(() -> keep(row, provider, Trial.of(row, fleet)), threads))
                .toArray(CompletableFuture<?>[]::new))
        .orTimeout(3, TimeUnit.MINUTES)
        .whenComplete((done, failure) -> fleet.close());
  }

  private void keep(Row row, Provider provider, Trial trial) {
    trials.computeIfAbsent(row, absent -> new ConcurrentSkipListMap<>()).put(provider, trial);
  }
}
