package io.seawall.cli.doctor;

import io.seawall.cli.doctor.Findings.Level;
import java.util.Locale;
import java.util.function.BiConsumer;

/** Holds one primary to the server settings that docs/redis.md advises. */
record SettingsCheck(Primary primary, Topology topology, Findings findings) {
  /** The longest wait for a failover, and the longest lag of a replica, that pass unremarked. */
  static final long PATIENCE_SECONDS = 10;

  private static final double FULL = 0.8;
  private static final String POLICY_FIX = "CONFIG SET maxmemory-policy volatile-lru";

  void run() {
    if (primary.info("role") == null) {
      findings.unchecked(
          "maxmemory-policy, memory and replicas",
          primary.whyNoInfo(),
          "run the doctor as a user with +info");
    } else if (!"master".equals(primary.info("role"))) {
      findings.problem("role", "this is a replica", "give the address of its primary");
      return;
    } else {
      checkPolicy();
      checkMemory();
      checkReplicas();
    }
    setting("min-replicas-to-write", "1 with two replicas or more, else 0", this::checkQuorum);
    setting("min-replicas-max-lag", "1 to " + PATIENCE_SECONDS, this::checkLag);
    if (topology == Topology.CLUSTER) {
      setting("cluster-require-full-coverage", "no", this::checkCoverage);
      setting("cluster-node-timeout", "a few seconds", this::checkNodeTimeout);
    }
  }

  private void checkPolicy() {
    String subject = "maxmemory-policy";
    String policy = String.valueOf(primary.info("maxmemory_policy"));
    switch (policy) {
      case "volatile-lru", "volatile-lfu" -> findings.ok(subject, policy);
      case "noeviction" ->
          findings.warning(subject, "noeviction, so a full Redis stores no new values", POLICY_FIX);
      case "volatile-ttl", "volatile-random" ->
          findings.warning(subject, policy + ", which evicts hot keys and leases too", POLICY_FIX);
      default ->
          findings.warning(
              subject, policy + ", which can evict the change log and so clear all", POLICY_FIX);
    }
  }

  private void checkMemory() {
    long used = number("used_memory");
    long limit = number("maxmemory");
    String state = megabytes(used) + " used of " + megabytes(limit);
    if (limit == 0) {
      findings.warning(
          "memory",
          megabytes(used) + " used, and no limit, so Redis grows until the system kills it",
          "CONFIG SET maxmemory BYTES, with about three quarters of what Redis may have");
    } else if (used > FULL * limit) {
      boolean refusing = used >= limit && "noeviction".equals(primary.info("maxmemory_policy"));
      findings.add(
          refusing ? Level.PROBLEM : Level.WARNING,
          "memory",
          state + (refusing ? ", so no new values are stored" : ", which is over 80%"),
          "raise maxmemory, or shorten the caches' ttl");
    } else {
      findings.ok("memory", state);
    }
  }

  /** Without Sentinel or Cluster nothing promotes a replica, so none is asked for. */
  private void checkReplicas() {
    boolean failsOver = topology == Topology.SENTINEL || topology == Topology.CLUSTER;
    if (failsOver && primary.replicas() == 0) {
      findings.warning(
          "replicas",
          "none is online, so nothing can take over from this primary",
          "add a replica, or bring back the one that is down");
    } else {
      findings.ok("replicas", primary.replicas() + " online");
    }
  }

  private void checkQuorum(String name, String value) {
    long wanted = Long.parseLong(value);
    long replicas = primary.replicas();
    String state = "%d, with %d online, so ".formatted(wanted, replicas);
    String fix = "CONFIG SET " + name + (replicas >= 2 ? " 1" : " 0, or add replicas");
    if (primary.info("role") == null) {
      findings.unchecked(name, value + ", but the replicas are unknown", "grant +info");
    } else if (wanted > replicas) {
      findings.problem(name, state + "Redis refuses every invalidation", fix);
    } else if (wanted > 0 && wanted == replicas) {
      findings.warning(name, state + "the loss of one replica stops all invalidations", fix);
    } else if (wanted == 0 && replicas >= 2) {
      findings.warning(name, state + "a cut-off primary takes invalidations that get lost", fix);
    } else {
      findings.ok(name, value);
    }
  }

  private void checkLag(String name, String value) {
    long seconds = Long.parseLong(value);
    String fix = "CONFIG SET " + name + " " + PATIENCE_SECONDS;
    if (seconds == 0) {
      findings.warning(name, "0, which turns min-replicas-to-write off", fix);
    } else if (seconds > PATIENCE_SECONDS) {
      findings.warning(name, value + " s, for which a cut-off primary takes invalidations", fix);
    } else {
      findings.ok(name, value + " s");
    }
  }

  private void checkCoverage(String name, String value) {
    if (value.equals("no")) {
      findings.ok(name, value);
    } else {
      findings.warning(
          name, "yes, so one dead shard takes down all the others", "CONFIG SET " + name + " no");
    }
  }

  private void checkNodeTimeout(String name, String value) {
    checkFailoverTime(findings, name, value, "CONFIG SET " + name + " 5000");
  }

  static void checkFailoverTime(Findings findings, String name, String millis, String fix) {
    if (Long.parseLong(millis) > PATIENCE_SECONDS * 1_000) {
      findings.warning(
          name, millis + " ms, for which the source carries a dead primary's keys", fix);
    } else {
      findings.ok(name, millis + " ms");
    }
  }

  private void setting(String name, String advice, BiConsumer<String, String> check) {
    String value = primary.config(name);
    if (value != null) {
      check.accept(name, value);
    } else if (topology == Topology.PROXY) {
      findings.unchecked(name, "a proxy passes on no CONFIG", "run the doctor on the shard itself");
    } else {
      findings.unchecked(
          name,
          "CONFIG GET is disabled, or not this user's right",
          "run the doctor as an administrator, or see in your provider's settings that it is "
              + advice);
    }
  }

  private long number(String field) {
    String value = primary.info(field);
    return value == null ? 0 : Long.parseLong(value);
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MiB", bytes / (double) (1 << 20));
  }
}
