package io.seawall.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.report.Report;
import io.seawall.lab.RedisServer;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrillCommandTest {
  @TempDir Path directory;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void replaysATraceOnTheUsersServersAndLeavesThemAsTheyWere() throws Exception {
    Path trace = directory.resolve("keys");
    Files.writeString(trace, "-1\n'); DROP TABLE mine; --\n{a}*\n商品\n".repeat(100));
    Path report = directory.resolve("report.html");
    String jdbc = "jdbc:h2:mem:users";
    try (RedisServer redis = RedisServer.start("--requirepass", "hunter2");
        Connection database = DriverManager.getConnection(jdbc)) {
      redis.call("SET", "mine", "kept");
      database.createStatement().execute("CREATE TABLE mine (id INT)");
      String uri = redis.uri().replace("//", "//:hunter2@");

      int exitCode =
          run(
              "drill",
              "--json",
              "--storm=replay",
              "--trace=" + trace,
              "--report=" + report,
              "--redis=" + uri,
              "--jdbc=" + jdbc);

      assertThat(exitCode).as("%s", err).isZero();
      JsonNode seawall = new ObjectMapper().readTree(out.toString()).at("/storms/0/runs/1/counts");
      assertThat(seawall.get("reads").asInt()).isEqualTo(400);
      assertThat(seawall.get("queries").asInt()).isEqualTo(4);
      assertThat(out + Files.readString(report) + err).doesNotContain("hunter2");
      assertThat(redis.text("KEYS", "*")).isEqualTo("mine");
      var tables = database.getMetaData().getTables(null, "PUBLIC", "%", null);
      assertThat(tables.next() && tables.isLast()).isTrue();
      assertThat(tables.getString("TABLE_NAME")).isEqualTo("MINE");
    }
  }

  @Test
  void aRedisThatRefusesWritesIsNamedBeforeAnyStorm() {
    try (RedisServer redis = RedisServer.start("--min-replicas-to-write", "1")) {
      assertThat(run("drill", "--redis=" + redis.uri())).isEqualTo(2);
      assertThat(err.toString()).hasLineCount(1).contains("cannot use Redis", "NOREPLICAS");
    }
  }

  @Test
  void aSignalEndsTheDrillAndItsKeysGoWithIt() throws Exception {
    try (RedisServer redis = RedisServer.start()) {
      String java = ProcessHandle.current().info().command().orElseThrow();
      String classPath = System.getProperty("java.class.path");
      Process drill =
          new ProcessBuilder(
                  java, "-cp", classPath, Main.class.getName(), "drill", "--redis", redis.uri())
              .directory(directory.toFile())
              .start();
      try {
        await().atMost(Duration.ofSeconds(60)).until(() -> (Long) redis.call("DBSIZE") > 0);
        drill.destroy();
        assertThat(drill.waitFor()).isNotZero();
        assertThat(redis.call("DBSIZE")).isEqualTo(0L);
      } finally {
        drill.destroyForcibly();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--storm=gale, choose from breakdown",
    "--arrivals=open, --arrivals",
    "--trace=no-such-file, cannot read the trace",
    "--report=no-such-directory/report.html, cannot write",
    "--redis=http://:hunter2@127.0.0.1, URI is malformed",
    "--rediss=redis://:hunter2@127.0.0.1, Unknown option",
    "--jdbc=jdbc:other://127.0.0.1/shop?password=hunter2, must begin with",
    "--jdbc=jdbc:postgresql://127.0.0.1:port/shop?password=hunter2, cannot connect"
  })
  void aMistakeGetsOneLineWithoutThePassword(String option, String explanation) {
    assertThat(run("drill", option)).isEqualTo(2);
    assertThat(err.toString()).hasLineCount(1).contains(explanation).doesNotContain("hunter2");
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void onlySeawallsBrokenPromisesFailTheDrill() {
    assertThat(judge("cache-aside", false)).isZero();
    assertThat(judge("Seawall", true)).isEqualTo(1);
    assertThat(err.toString()).hasLineCount(1).contains("write-race: 3 stale reads");
  }

  private int judge(String contender, boolean judged) {
    List<Check> failed = List.of(Check.none("stale reads", 3));
    StormResult.Run run = new StormResult.Run(contender, judged, false, null, failed, null);
    Report report =
        Report.of(Arrivals.CLOSED, List.of(new StormResult("write-race", "", "", List.of(run))));
    return DrillCommand.judge(report, new PrintWriter(err));
  }

  private int run(String... args) {
    return Main.run(
        Map.of(), InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), args);
  }
}
