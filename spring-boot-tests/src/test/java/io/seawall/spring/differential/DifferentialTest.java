package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.springframework.util.StringUtils;

/**
 * Whatever one of Spring's cache managers gets right, Seawall must. Each row runs on the peers and
 * on Seawall, and the peers' outcomes say what is expected.
 *
 * <p>{@code -Ddifferential.rows=<regex>} picks rows by name. The applications' log, and each row's
 * outcome on each provider, go to {@code target/differential.log}.
 */
class DifferentialTest {
  @TestFactory
  Stream<DynamicTest> seawallIsRightWhereverAPeerIs() throws IOException {
    Pattern wanted = Pattern.compile(System.getProperty("differential.rows", ""));
    List<Row> rows =
        Stream.of(
                LifetimeRows.all(),
                WriteRows.all(),
                JCacheRows.all(),
                TenantRows.all(),
                ErrorRows.all(),
                MethodRows.all(),
                KeyRows.all(),
                EnumKeyRows.all(),
                JdkValueRows.all(),
                OwnValueRows.all(),
                LibraryValueRows.all(),
                DatabaseRows.all(),
                KotlinRows.all())
            .flatMap(Function.identity())
            .filter(row -> wanted.matcher(row.name()).find())
            .toList();
    assertThat(rows).extracting(Row::name).isNotEmpty().doesNotHaveDuplicates();

    Map<Row, Map<Provider, Trial>> trials = runLogged(rows);
    return rows.stream().map(row -> dynamicTest(row.name(), () -> compare(row, trials.get(row))));
  }

  private static Map<Row, Map<Provider, Trial>> runLogged(List<Row> rows) throws IOException {
    PrintStream console = System.out;
    try (var log = new PrintStream("target/differential.log", StandardCharsets.UTF_8)) {
      System.setOut(log);
      Map<Row, Map<Provider, Trial>> trials = Trials.of(rows);
      rows.forEach(row -> log.println(row.name() + ": wrong are " + wrong(trials.get(row))));
      return trials;
    } finally {
      System.setOut(console);
    }
  }

  private static void compare(Row row, Map<Provider, Trial> trials) {
    List<Provider> peers = row.application().peers();
    if (peers.stream()
        .map(peer -> trials.get(peer).faults().keySet())
        .allMatch(faults -> faults.stream().anyMatch(Aspect::isEssential))) {
      Map<Aspect, Throwable> faults = trials.get(peers.get(0)).faults();
      fail(
          "%s: no peer is right, so the row proves nothing. Wrong are %s"
              .formatted(row.name(), wrong(trials)),
          faults.values().iterator().next());
    }

    Map<Aspect, Throwable> worse = new TreeMap<>(trials.get(Provider.SEAWALL).faults());
    StringBuilder message = new StringBuilder(row.name());
    for (Aspect aspect : List.copyOf(worse.keySet())) {
      List<Provider> right = peers.stream().filter(p -> trials.get(p).isRight(aspect)).toList();
      if (right.isEmpty()) {
        worse.remove(aspect);
      } else {
        message.append(
            "%n  On %s %s. On Seawall: %s"
                .formatted(right, aspect.meaning, summary(worse.get(aspect))));
      }
    }
    if (!worse.isEmpty()) {
      fail(message.toString(), worse.values().iterator().next());
    }
  }

  private static Map<Provider, Set<Aspect>> wrong(Map<Provider, Trial> trials) {
    Map<Provider, Set<Aspect>> wrong = new TreeMap<>();
    trials.forEach((provider, trial) -> wrong.put(provider, trial.faults().keySet()));
    return wrong;
  }

  private static String summary(Throwable fault) {
    String text = fault instanceof AssertionError ? fault.getMessage() : fault.toString();
    return StringUtils.truncate(text.strip().replaceAll("\\s+", " "), 300);
  }
}
