package io.seawall.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.monitor.AlertKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the rules, the dashboard and the manual to the meters that a live node has. */
class OpsFilesTest {
  private static final Path RULES = Path.of("../ops/prometheus/rules.yml");
  private static final Path DASHBOARD = Path.of("../ops/grafana/seawall.json");

  /** A metric with its labels. A name with a colon is a rule's own. */
  private static final Pattern SELECTOR =
      Pattern.compile("(?<![\\w:])((?:seawall|cache)_\\w++)(?!:)(?:\\{([^}]*)})?");

  /** A label whose values Seawall chooses, unlike those of job, instance and cache. */
  private static final Pattern OWN_LABEL =
      Pattern.compile("(?:state|kind|tier|layer|result)=\"\\w+\"");

  private static final PrometheusMeterRegistry REGISTRY =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private static List<String> scrape;

  @BeforeAll
  static void scrapeANodeWithEverythingOn() {
    try (RedisServer redis = RedisServer.start();
        Seawall node =
            Seawall.builder()
                .redis(redis.uri())
                .callers(callers -> callers.identifyBy(() -> null))
                .build()) {
      new SeawallMetrics(node).bindTo(REGISTRY);
      node.cache("products", Long.class, Long.class)
          .filter(10, () -> Stream.of(1L))
          .build(id -> id);
      scrape = REGISTRY.scrape().lines().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"prometheus/rules.yml", "prometheus/rules-test.yml", "grafana/seawall.json"})
  void everyMetricInTheFileIsScraped(String file) throws IOException {
    String text = Files.readString(Path.of("../ops", file)).replace("\\\"", "\"");
    List<MatchResult> selectors = SELECTOR.matcher(text).results().toList();

    assertThat(selectors).hasSizeGreaterThan(15);
    for (MatchResult selector : selectors) {
      List<String> labels =
          OWN_LABEL.matcher(selector.group()).results().map(MatchResult::group).toList();
      assertThat(scrape)
          .as("%s in %s", selector.group(), file)
          .anyMatch(
              line ->
                  line.split("[{ ]")[0].equals(selector.group(1))
                      && labels.stream().allMatch(line::contains));
    }
  }

  @Test
  void theManualListsExactlyTheMeters() throws IOException {
    String page = Files.readString(Path.of("../docs/metrics.md"));
    Stream<String> listed =
        Pattern.compile("`((?:seawall|cache)\\.[a-z.]+)`")
            .matcher(page)
            .results()
            .map(row -> row.group(1));

    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            REGISTRY.getMeters().stream().map(it -> it.getId().getName()).distinct().toList());
  }

  @Test
  void eachBuiltInAlertHasARuleThatSaysTheSame() throws IOException {
    List<String> rules = List.of(Files.readString(RULES).split("- alert: "));

    for (AlertKind kind : AlertKind.values()) {
      assertThat(rules)
          .filteredOn(rule -> rule.contains("kind: " + kind.name().toLowerCase(Locale.ROOT)))
          .singleElement()
          .asString()
          .contains(kind.title(), kind.storm(), kind.nextStep());
    }
  }

  @Test
  void theRulesPassTheirTests() throws Exception {
    promtool("check", RULES);
    promtool("test", RULES.resolveSibling("rules-test.yml"));
  }

  /** Promtool reads queries only as rules, and reads JSON as the YAML that it is. */
  @Test
  void theDashboardsQueriesAreValid(@TempDir Path folder) throws Exception {
    ObjectMapper json = new ObjectMapper();
    List<Map<String, String>> rules = new ArrayList<>();
    for (JsonNode expr : json.readTree(DASHBOARD.toFile()).findValues("expr")) {
      String query = expr.asText().replace("$__rate_interval", "1m");
      rules.add(Map.of("record", "query" + rules.size(), "expr", query));
    }
    Path file = folder.resolve("queries.yml");
    json.writeValue(
        file.toFile(), Map.of("groups", List.of(Map.of("name", "all", "rules", rules))));

    assertThat(promtool("check", file)).containsPattern("SUCCESS: \\d\\d rules found");
  }

  private static String promtool(String verb, Path file) throws Exception {
    Process process =
        new ProcessBuilder("promtool", verb, "rules", file.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s", output).isZero();
    return output;
  }
}
