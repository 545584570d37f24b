package io.seawall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.cli.doctor.DocumentedAcl;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DoctorCommandTest {
  @AutoClose
  private final RedisServer redis =
      RedisServer.start("--maxmemory", "64mb", "--maxmemory-policy", "volatile-lru");

  @Test
  void aSoundServerPasses() {
    Run run = doctor();

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out()).endsWith("Problems: 0. Warnings: 0. Not checked: 0.\n");
  }

  @Test
  void itChangesNothing() {
    redis.call("SET", "seawall:#log", "kept");
    redis.call("CONFIG", "SET", "maxmemory-policy", "noeviction");
    redis.call(DocumentedAcl.words().toArray());
    List<Object> before = state();
    redis.call("CONFIG", "RESETSTAT");

    assertThat(doctor().exitCode()).isEqualTo(3);
    assertThat(doctor("--user=cache").exitCode()).isEqualTo(3);

    // Redis also counts what scripts call.
    assertThat(redis.commandCounts().keySet())
        .isSubsetOf(
            "config|resetstat",
            "ping",
            "info",
            "cluster|nodes",
            "config|get",
            "eval",
            "acl|dryrun");
    assertThat(state()).isEqualTo(before);
  }

  @Test
  void doingAsItSaysMendsTheSettings() {
    redis.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru", "min-replicas-max-lag", 90);
    assertThat(doctor().exitCode()).isEqualTo(3);
    redis.call("CONFIG", "SET", "min-replicas-to-write", 1);
    Run run = doctor();

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).contains("refuses every invalidation", "Problems: 1. Warnings: 2.");
    applyFixes(run);
    assertThat(doctor().exitCode()).isZero();
  }

  @Test
  void memoryIsJudgedByItsLimit() {
    redis.call("CONFIG", "SET", "maxmemory", 0);
    assertThat(doctor().out()).contains("no limit");
    redis.call("SETRANGE", "big", 20 << 20, "x");
    long used = Long.parseLong(redis.info("memory").get("used_memory"));
    redis.call("CONFIG", "SET", "maxmemory", used * 11 / 10);
    assertThat(doctor().out()).contains("over 80%", "Problems: 0. Warnings: 1.");
    redis.call("CONFIG", "SET", "maxmemory", used / 2, "maxmemory-policy", "noeviction");
    assertThat(doctor().out())
        .contains("no new values are stored", "ok         ACL", "Problems: 1");
  }

  @Test
  void itSaysWhatItCouldNotCheck() {
    try (RedisServer managed =
        RedisServer.start(
            "--rename-command",
            "CONFIG",
            "",
            "--maxmemory",
            "64mb",
            "--maxmemory-policy",
            "volatile-lfu")) {
      Run run = Run.of("doctor", "--redis", managed.uri());

      assertThat(run.exitCode()).isEqualTo(4);
      assertThat(run.out())
          .contains("maxmemory-policy: volatile-lfu", "unchecked  min-replicas-to-write: CONFIG");
    }
  }

  @Test
  void theManualsUserHasEveryRightAndItsPasswordIsNotPrinted() {
    redis.call(DocumentedAcl.words().toArray());
    String uri = redis.uri().replace("//", "//cache:PASSWORD@");

    Run run = Run.with(Map.of("SEAWALL_REDIS", uri), new byte[0], "doctor");

    assertThat(run.exitCode()).as("%s", run).isEqualTo(4);
    assertThat(run.out()).contains("ok         ACL").doesNotContain("PASSWORD");
  }

  @Test
  void eachMissingCommandIsNamedWhicheverWayRedisIsAsked() {
    redis.call(DocumentedAcl.words().toArray());
    redis.call("ACL", "SETUSER", "cache", "-hstrlen", "-del", "-info", "-asking", "-select");

    Run own = Run.of("doctor", "--redis", redis.uri().replace("//", "//cache:PASSWORD@"));
    Run others = doctor("--user=cache");

    for (Run run : List.of(own, others)) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.out())
          .contains("cannot work without +del +hstrlen\n", "without +info\n")
          .doesNotContain("+asking", "+select");
    }
    assertThat(Run.of("doctor", "--redis", redis.uri() + "/1?clientName=a", "--user=cache").out())
        .contains("without +select +client|setname +del");
    applyFixes(others);
    assertThat(doctor("--user=cache").exitCode()).isZero();
  }

  @Test
  void anotherNamespaceNeedsItsOwnKeysAndChannels() {
    redis.call(DocumentedAcl.words().toArray());
    String[] options = {"--user=cache", "--namespace=shop:eu[1]"};

    Run keys = doctor(options);
    assertThat(keys.exitCode()).isEqualTo(1);
    assertThat(keys.out()).contains("ACL SETUSER cache ~shop%3Aeu");
    applyFixes(keys);
    Run channels = doctor(options);
    assertThat(channels.exitCode()).isEqualTo(3);
    applyFixes(channels);
    assertThat(doctor(options).exitCode()).isZero();
  }

  @Test
  void aUserWithoutScriptsIsAProblemAndAnUnknownOneIsNotChecked() {
    redis.call("ACL", "SETUSER", "plain", "on", ">pw", "~*", "+@all", "-@scripting");

    assertThat(Run.of("doctor", "--redis", redis.uri().replace("//", "//plain:pw@")).out())
        .contains("problem    ACL", "+eval");
    assertThat(doctor("--user=nobody").out()).contains("unchecked  ACL", "not found");
  }

  @Test
  void aServerThatDoesNotAnswerIsNotTakenForAProxy() {
    try (FaultProxy link = FaultProxy.to(redis.port())) {
      link.dropNextReplyTo("NODES");

      Run run = Run.of("doctor", "--redis", link.uri());

      assertThat(run.out()).doesNotContain("proxy");
      assertThat(run.err()).contains("cannot use Redis", "timed out");
    }
  }

  @Test
  void aCommandThatTheServerLacksIsNamed() {
    try (RedisServer lacking = RedisServer.start("--rename-command", "GETRANGE", "")) {
      Run run = Run.of("doctor", "--round-trip", "--redis", lacking.uri());

      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.out())
          .containsSubsequence("needs GETRANGE, which", "Round trip", "needs GETRANGE: enable it");
    }
  }

  @Test
  void theRoundTripSaysWhichKeysItNeeds() {
    redis.call(DocumentedAcl.words().toArray());
    String[] command = {
      "doctor", "--round-trip", "--redis", redis.uri().replace("//", "//cache:PASSWORD@")
    };
    assertThat(Run.of(command).out())
        .contains("ACL SETUSER USER ~seawall-doctor:* &seawall-doctor:*");

    redis.call("ACL", "SETUSER", "cache", "~seawall-doctor:*", "&seawall-doctor:*");

    assertThat(Run.of(command).out())
        .contains("one process, reads by MGET", "ok         clear", "Problems: 0. Warnings: 0.");
  }

  private Run doctor(String... options) {
    List<String> args = new ArrayList<>(List.of("doctor", "--redis", redis.uri()));
    args.addAll(List.of(options));
    return Run.of(args.toArray(String[]::new));
  }

  private void applyFixes(Run run) {
    run.out()
        .lines()
        .filter(line -> line.contains("Fix: "))
        .map(line -> line.replaceAll(".*Fix: |, .*", "").split(" "))
        .forEach(words -> redis.call((Object[]) words));
  }

  private List<Object> state() {
    return List.of(
        redis.text("CONFIG", "GET", "*").lines().sorted().toList(),
        redis.text("ACL", "LIST"),
        redis.text("KEYS", "*"),
        redis.info("persistence").get("rdb_changes_since_last_save"));
  }
}
