package io.seawall.internal.monitor;

import static io.seawall.monitor.AlertKind.ABSENT_SURGE;
import static io.seawall.monitor.AlertKind.HOT_KEY;
import static io.seawall.monitor.AlertKind.LEASE_CONTENTION;
import static io.seawall.monitor.AlertKind.LOAD_SPIKE;
import static io.seawall.monitor.AlertKind.LOW_HIT_RATE;

import io.seawall.internal.monitor.HotKeys.Rate;
import io.seawall.monitor.AlertKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges one cache's traffic, window by window. A cold cache looks like an avalanche, so nothing
 * counts until the cache has once been busy and warm, or its grace is over.
 */
public final class TrafficRules {
  /** Fewer reads a second say nothing about the hit rate. */
  private static final double BUSY = 20;

  private static final double WARM = 0.8;
  private static final int POOR_WINDOWS = 3;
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
  private final Map<Object, Double> hotKeys = new LinkedHashMap<>(16, 0.75f, true);

  private double age;
  private boolean armed;
  private int poorWindows;

  public TrafficRules(String cache, AlertPlan plan, Function<Object, String> names) {
    this.cache = cache;
    this.plan = plan;
    this.names = names;
  }

  public List<Symptom> judge(Window window, @Nullable Rate hottest) {
    age += window.seconds();
    Rate hot = hottest != null && isHot(hottest, window) ? hottest : null;
    boolean newlyHot = hot != null && isNew(hot.key());
    if (!armed) {
      loads.startAt(window.perSecond(window.loads()));
      absences.startAt(absentRate(window));
      armed = isWarm(window) || age * 1000 >= plan.startUpGrace();
      return List.of();
    }
    List<Symptom> found = new ArrayList<>();
    judgeHitRate(window, found);
    judgeSurge(LOAD_SPIKE, "loads", loads, window.perSecond(window.loads()), window, found);
    judgeSurge(ABSENT_SURGE, "absent keys", absences, absentRate(window), window, found);
    double waits = window.perSecond(window.waits());
    if (waits >= plan.threshold(LEASE_CONTENTION)) {
      String text = "%.0f reads a second wait for another's load.%s";
      found.add(Symptom.of(LEASE_CONTENTION, cache, text, waits, naming(hottest)));
    }
    if (hot != null && newlyHot) {
      String text = "One key has %.0f reads a second.%s";
      found.add(Symptom.of(HOT_KEY, cache, text, hot.perSecond(), naming(hot)));
    }
    return found;
  }

  private void judgeHitRate(Window window, List<Symptom> found) {
    double reads = window.perSecond(window.admittedReads());
    double hitRate = (double) window.hits() / window.admittedReads();
    poorWindows = reads >= BUSY && hitRate < plan.threshold(LOW_HIT_RATE) ? poorWindows + 1 : 0;
    if (poorWindows >= POOR_WINDOWS) {
      String text = "%.0f%% of %.0f reads a second are hits.";
      found.add(Symptom.of(LOW_HIT_RATE, cache, text, 100 * hitRate, reads));
    }
  }

  private void judgeSurge(
      AlertKind kind,
      String what,
      Baseline baseline,
      double rate,
      Window window,
      List<Symptom> found) {
    double usual = baseline.usual();
    if (baseline.surges(rate, plan.threshold(kind), window.seconds())) {
      found.add(
          Symptom.of(kind, cache, "%.0f %s a second, where %.1f are usual.", rate, what, usual));
    }
  }

  /** Keys without a row miss however warm the cache is. */
  private static boolean isWarm(Window window) {
    long coldMisses = window.misses() - window.absentLoads();
    return window.perSecond(window.admittedReads()) >= BUSY
        && coldMisses <= (1 - WARM) * (window.hits() + coldMisses);
  }

  private static double absentRate(Window window) {
    return window.perSecond(window.absentLoads() + window.rejections());
  }

  private boolean isHot(Rate key, Window window) {
    return key.perSecond() >= plan.threshold(HOT_KEY)
        && key.perSecond() >= HOT_SHARE * window.perSecond(window.admittedReads());
  }

  private boolean isNew(Object hotKey) {
    double newUntil = hotKeys.computeIfAbsent(hotKey, key -> armed ? age + NEW_FOR_SECONDS : 0);
    if (hotKeys.size() > HOT_KEYS_REMEMBERED) {
      hotKeys.remove(hotKeys.keySet().iterator().next());
    }
    return age < newUntil;
  }

  private String naming(@Nullable Rate key) {
    return plan.includeKeys() && key != null
        ? " The hottest key is " + names.apply(key.key()) + "."
        : "";
  }
}
