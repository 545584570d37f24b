package io.seawall.internal.monitor;

import static io.seawall.monitor.AlertKind.ABSENT_SURGE;
import static io.seawall.monitor.AlertKind.HOT_KEY;
import static io.seawall.monitor.AlertKind.LEASE_CONTENTION;
import static io.seawall.monitor.AlertKind.LOAD_SPIKE;
import static io.seawall.monitor.AlertKind.LOW_HIT_RATE;

import io.seawall.internal.monitor.HotKeys.Rate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the alert rules on one cache's traffic, window by window. A start-up looks like an
 * avalanche, so most rules are off until the traffic has been warm and steady for a while, or busy
 * for the whole grace period.
 */
public final class TrafficRules {
  /** Fewer reads a second say nothing about the hit rate. */
  private static final double BUSY = 20;

  private static final double WARM = 0.8;
  private static final double STEADY = 0.25;
  private static final int WARM_UP_WINDOWS = 3;
  private static final int LOW_HIT_RATE_WINDOWS = 3;
  private static final int CONTENDED_WINDOWS = 2;
  private static final double MIN_ABSENT_SHARE = 0.1;
  private static final double HOT_SHARE = 0.1;
  private static final double NEW_FOR_SECONDS = 60;
  private static final int HOT_KEYS_REMEMBERED = 64;

  private final String cache;
  private final AlertPlan plan;
  private final Function<Object, String> names;
  private final Baseline loads = new Baseline();
  private final Baseline absences = new Baseline();

  /**
   * The keys that have been hot, the least recently first, each with the age at which it is no
   * longer new.
   */
  private final Map<Object, Double> newUntil = new LinkedHashMap<>(16, 0.75f, true);

  private double age;
  private double busyAge;
  private long earlierReads;
  private volatile boolean armed;
  private int steadyWindows;
  private int lowHitRateWindows;
  private int contendedWindows;

  public TrafficRules(String cache, AlertPlan plan, Function<Object, String> names) {
    this.cache = cache;
    this.plan = plan;
    this.names = names;
  }

  public List<AlertCondition> evaluate(StatsDelta window, @Nullable Rate hottest) {
    age += window.seconds();
    Rate hot = hottest != null && isHot(hottest, window) ? hottest : null;
    boolean newlyHot = hot != null && isNew(hot.key());
    List<AlertCondition> found = new ArrayList<>();
    // A service that is always quiet never becomes steady, and must still be alerted to an attack.
    if (armed || age * 1000 > plan.startUpGrace()) {
      checkAbsences(window, found);
    } else {
      absences.startAt(window.perSecond(window.absences()));
    }
    if (!armed) {
      loads.startAt(window.perSecond(window.loads()));
      armed = isWarmedUp(window);
      return found;
    }
    checkHitRate(window, found);
    checkLoads(window, found);
    double waits = window.perSecond(window.waits());
    contendedWindows = waits >= plan.threshold(LEASE_CONTENTION) ? contendedWindows + 1 : 0;
    if (contendedWindows >= CONTENDED_WINDOWS) {
      String text = "%.0f reads a second wait for another's load.%s";
      found.add(AlertCondition.of(LEASE_CONTENTION, cache, text, waits, hottestKeyText(hottest)));
    }
    if (hot != null && newlyHot) {
      String text = "One key has %.0f reads a second.%s";
      found.add(AlertCondition.of(HOT_KEY, cache, text, hot.perSecond(), hottestKeyText(hot)));
    }
    return found;
  }

  boolean isWarmingUp() {
    return !armed;
  }

  private void checkHitRate(StatsDelta window, List<AlertCondition> found) {
    double reads = window.perSecond(window.admittedReads());
    double hitRate = (double) window.hits() / window.admittedReads();
    lowHitRateWindows =
        reads >= BUSY && hitRate < plan.threshold(LOW_HIT_RATE) ? lowHitRateWindows + 1 : 0;
    if (lowHitRateWindows >= LOW_HIT_RATE_WINDOWS) {
      String text = "%.0f%% of %.0f reads a second are hits.";
      found.add(AlertCondition.of(LOW_HIT_RATE, cache, text, 100 * hitRate, reads));
    }
  }

  private void checkLoads(StatsDelta window, List<AlertCondition> found) {
    double rate = window.perSecond(window.loads());
    double average = loads.average();
    if (loads.surges(rate, plan.threshold(LOAD_SPIKE), window.seconds())) {
      found.add(
          AlertCondition.of(
              LOAD_SPIKE, cache, "%.0f loads a second, where %.1f are usual.", rate, average));
    }
  }

  private void checkAbsences(StatsDelta window, List<AlertCondition> found) {
    double rate = window.perSecond(window.absences());
    double average = absences.average();
    if (absences.surges(rate, plan.threshold(ABSENT_SURGE), window.seconds())
        && window.absences() >= MIN_ABSENT_SHARE * (window.admittedReads() + window.rejections())) {
      found.add(
          AlertCondition.of(
              ABSENT_SURGE,
              cache,
              "%.0f absent keys a second, where %.1f are usual.",
              rate,
              average));
    }
  }

  private boolean isWarmedUp(StatsDelta window) {
    long reads = window.admittedReads();
    boolean busy = window.perSecond(reads) >= BUSY;
    boolean steady = Math.abs(reads - earlierReads) <= STEADY * reads;
    // Keys without a row miss however warm the cache is.
    long coldMisses = window.misses() - window.absentLoads();
    boolean warm = coldMisses <= (1 - WARM) * (window.hits() + coldMisses);
    earlierReads = reads;
    busyAge += busy ? window.seconds() : 0;
    steadyWindows = busy && steady && warm ? steadyWindows + 1 : 0;
    return steadyWindows >= WARM_UP_WINDOWS || busyAge * 1000 >= plan.startUpGrace();
  }

  private boolean isHot(Rate key, StatsDelta window) {
    return key.perSecond() >= plan.threshold(HOT_KEY)
        && key.perSecond() >= HOT_SHARE * window.perSecond(window.admittedReads());
  }

  private boolean isNew(Object hotKey) {
    double until = newUntil.computeIfAbsent(hotKey, key -> armed ? age + NEW_FOR_SECONDS : 0);
    if (newUntil.size() > HOT_KEYS_REMEMBERED) {
      newUntil.remove(newUntil.keySet().iterator().next());
    }
    return age < until;
  }

  private String hottestKeyText(@Nullable Rate key) {
    return plan.includeKeys() && key != null
        ? " The hottest key is " + names.apply(key.key()) + "."
        : "";
  }
}
