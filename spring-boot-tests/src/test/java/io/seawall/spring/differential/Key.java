package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import org.springframework.context.ApplicationContext;

/** Rows about keys. Each supplier makes a new instance, as each request would. */
final class Key {
  private Key() {}

  static Row key(String name, Supplier<?> key, Supplier<?> unequal) {
    return key(name, key, key, unequal);
  }

  static Row key(String name, Supplier<?> key, Supplier<?> equal, Supplier<?> unequal) {
    Finder finder = Finder.returning(String.class);
    Row.Script script =
        trial -> {
          ApplicationContext first = trial.first();
          trial.judge(Aspect.MISS, () -> assertFinds(finder, first, key, "one", "one"));
          trial.judge(Aspect.CACHED, () -> assertFinds(finder, first, equal, "again", "one"));
          trial.judge(Aspect.APART, () -> assertFinds(finder, first, unequal, "two", "two"));
          trial.judge(
              Aspect.SHARED, () -> assertFinds(finder, trial.second(), equal, "again", "one"));
          judgeEvictions(trial, finder, key, equal);
        };
    return Value.PLAIN.row("key: " + name, script, finder.type());
  }

  /** Keys that no peer can recognise. Each call must still answer. */
  static Row neverEqual(String name, Supplier<?> key, Supplier<?> other) {
    Finder finder = Finder.returning(String.class);
    Row.Script script =
        trial -> {
          trial.judge(Aspect.MISS, () -> assertFinds(finder, trial.first(), key, "one", "one"));
          trial.judge(Aspect.APART, () -> assertFinds(finder, trial.first(), other, "two", "two"));
          trial.judge(Aspect.EVICTED, () -> finder.evict(trial.first(), key.get()));
        };
    return Value.PLAIN.row("key: " + name, script, finder.type());
  }

  /** An eviction under a key of another type, which prints the same. */
  static Row evictedBy(String name, Object read, Object written) {
    Finder finder = Finder.returning(String.class);
    Row.Script script =
        trial -> {
          trial.judge(
              Aspect.MISS, () -> assertFinds(finder, trial.first(), () -> read, "one", "one"));
          judgeEvictions(trial, finder, () -> read, () -> written);
        };
    return Value.PLAIN.row("eviction: " + name, script, finder.type());
  }

  private static void judgeEvictions(
      Trial trial, Finder finder, Supplier<?> key, Supplier<?> written) {
    // First, because what is loaded just after an eviction soon expires without another.
    trial.judge(
        Aspect.EVICTED_BY_OTHER_NODE,
        () -> {
          finder.evict(trial.second(), written.get());
          trial.onceHeard(() -> assertFinds(finder, trial.first(), key, "new", "new"));
        });
    trial.judge(
        Aspect.EVICTED,
        () -> {
          finder.evict(trial.first(), written.get());
          assertFinds(finder, trial.first(), key, "newer", "newer");
        });
  }

  private static void assertFinds(
      Finder finder, ApplicationContext node, Supplier<?> key, String loaded, String expected) {
    assertThat(finder.findOr(node, key.get(), loaded)).isEqualTo(expected);
  }
}
