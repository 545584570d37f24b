package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seawall.Seawall;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.context.ApplicationContext;

/** One row on one provider: the nodes that its script uses, and what came of each aspect. */
final class Trial {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Fleet fleet;
  private final Set<Aspect> judged = EnumSet.of(Aspect.STARTS);
  private final Map<Aspect, Throwable> faults = new EnumMap<>(Aspect.class);

  interface Check {
    void run() throws Exception;
  }

  private Trial(Fleet fleet) {
    this.fleet = fleet;
  }

  static Trial notStarted(Throwable failure) {
    Trial trial = new Trial(null);
    trial.faults.put(Aspect.STARTS, failure);
    return trial;
  }

  static Trial of(Row row, Fleet fleet) {
    Trial trial = new Trial(fleet);
    trial.judge(
        Aspect.COMPLETES,
        () -> {
          row.script().run(trial);
          // Or a row could pass because the old manager was left to answer.
          if (fleet.provider == Provider.SEAWALL && row.application().served()) {
            assertThat(fleet.first.getBean(Seawall.class).monitor().caches())
                .as("the caches that Seawall serves")
                .isNotEmpty();
          }
        });
    return trial;
  }

  /** Peers and Seawall use one Redis, where a key must not meet another trial's entry. */
  static String newKey() {
    return UUID.randomUUID().toString();
  }

  ApplicationContext first() {
    return fleet.first;
  }

  ApplicationContext second() {
    return fleet.second();
  }

  <T> T bean(Class<T> type) {
    return first().getBean(type);
  }

  Cache cache(String name) {
    return bean(CacheManager.class).getCache(name);
  }

  /** An aspect that is judged several times is right if it is right each time. */
  void judge(Aspect aspect, Check check) {
    judged.add(aspect);
    try {
      check.run();
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      faults.putIfAbsent(aspect, e);
    }
  }

  /** Seawall's nodes hear of each other's writes a moment later. No peer gains by waiting. */
  void onceHeard(Runnable assertion) {
    if (fleet.provider == Provider.SEAWALL && !faults.containsKey(Aspect.EVICTED)) {
      soon(assertion);
    } else {
      assertion.run();
    }
  }

  static void soon(Runnable assertion) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .dontCatchUncaughtExceptions()
        .atMost(PATIENCE)
        .untilAsserted(assertion::run);
  }

  boolean isRight(Aspect aspect) {
    return judged.contains(aspect) && !faults.containsKey(aspect);
  }

  Map<Aspect, Throwable> faults() {
    return faults;
  }
}
