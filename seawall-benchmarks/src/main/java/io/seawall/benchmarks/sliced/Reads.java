package io.seawall.benchmarks.sliced;

import com.google.common.collect.Lists;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.report.Validity;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Jobs that read. */
final class Reads {
  static final int IN_FLIGHT = 32;

  private static final int ABSENT_KEYS = 640;

  private Reads() {}

  static Job get(Stage stage) {
    return each(stage.verified(), stage.client()::get);
  }

  static Job lookup(Stage stage) {
    return each(stage.verified(), stage.client()::lookup);
  }

  /** Keys that have no row, and were each read once before. */
  static Job absent(Stage stage) {
    String[] keys = new String[ABSENT_KEYS];
    Arrays.setAll(keys, n -> Catalogue.key(Catalogue.FIRST_ABSENT + n));
    Arrays.stream(keys).forEach(stage.client()::get);
    return each(keys, stage.client()::get);
  }

  /** Keys that have a row, and were never read before. */
  static Job miss(Stage stage) {
    return step -> Stage.expect(step, stage.client().get(Catalogue.key(step)));
  }

  static Job getAsync(Stage stage) {
    List<List<String>> groups = Lists.partition(List.of(stage.verified()), IN_FLIGHT);
    return step -> {
      List<String> keys = groups.get((int) (step % groups.size()));
      var answers = keys.stream().map(stage.client()::getAsync).toList();
      for (int n = 0; n < IN_FLIGHT; n++) {
        Stage.expect(Catalogue.id(keys.get(n)), answers.get(n).join());
      }
      return IN_FLIGHT;
    };
  }

  static Job getAll(Stage stage, int size) {
    List<Set<String>> groups =
        Lists.partition(List.of(stage.verified()), size).stream().map(Set::copyOf).toList();
    long[] sums =
        groups.stream().mapToLong(keys -> keys.stream().mapToLong(Catalogue::id).sum()).toArray();
    return step -> {
      int group = (int) (step % sums.length);
      long sum = 0;
      for (Product product : stage.client().getAll(groups.get(group))) {
        sum += product.id();
      }
      Validity.verify(sum == sums[group], "a bulk read gives the rows of its keys");
      return size;
    };
  }

  /** Like {@link #get}, after making sure that every row is cached. */
  static Job everyRow(Stage stage) {
    String[] keys = stage.verified();
    long queries = stage.database().queries();
    long found =
        Lists.partition(List.of(keys), 100).stream()
            .flatMap(some -> stage.client().getAll(Set.copyOf(some)).stream())
            .filter(Objects::nonNull)
            .count();
    Validity.verify(
        found == keys.length && stage.database().queries() == queries, "every row is cached");
    return each(keys, stage.client()::get);
  }

  private static Job each(String[] keys, Function<String, @Nullable Product> read) {
    long[] ids = Arrays.stream(keys).mapToLong(Catalogue::id).toArray();
    return step -> {
      int at = (int) (step % keys.length);
      return Stage.expect(ids[at], read.apply(keys[at]));
    };
  }
}
