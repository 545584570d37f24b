package io.seawall.cli.doctor;

import static java.util.stream.Collectors.joining;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import io.seawall.cli.doctor.Findings.Level;
import io.seawall.cli.doctor.Right.Need;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a primary whether the user may do what a node does, without doing any of it. */
final class RightsCheck {
  private static final String SUBJECT = "ACL";
  private static final Pattern UNKNOWN_COMMAND =
      Pattern.compile("Invalid command|Command '.*' not found");

  private final RedisURI uri;
  private final Namespace namespace;
  private final @Nullable String user;
  private final Findings findings;

  RightsCheck(Deployment deployment, @Nullable String user, Findings findings) {
    uri = deployment.first();
    namespace = new Namespace(deployment.namespace());
    this.user = user;
    this.findings = findings;
  }

  void run(Primary primary, Topology topology) {
    try {
      if (reachesKeys(primary)) {
        checkCommands(primary, topology);
      }
    } catch (RedisCommandExecutionException refused) {
      String reason = String.valueOf(refused.getMessage());
      if (user == null && reason.startsWith("NOPERM")) {
        lacks(reason, "+eval ~" + namespace.pattern());
      } else {
        findings.unchecked(
            SUBJECT,
            "Redis would not say (" + reason + ")",
            "try --round-trip, or compare the user with docs/redis.md. This check needs Redis 7, and with --user"
                + " an existing user and +acl|dryrun.");
      }
    }
  }

  /** A script needs to both read and write its key, so EVAL shows the key pattern by itself. */
  private boolean reachesKeys(Primary primary) {
    if (!primary.allows(user, List.of("eval", "script", "0"))) {
      lacks("the user may not run scripts", "+eval");
      return false;
    }
    boolean reaches =
        Stream.of(namespace.log(), namespace.entry(1))
            .allMatch(key -> primary.allows(user, List.of("eval", "script", "1", key)));
    if (!reaches) {
      lacks("the user may not read and write the namespace's keys", "~" + namespace.pattern());
    }
    return reaches;
  }

  /** Without these two rights, every other question would be answered with no. */
  private void lacks(String state, String rules) {
    findings.problem(SUBJECT, state, grant(rules) + ", then run the doctor again for the rest");
  }

  private void checkCommands(Primary primary, Topology topology) {
    List<Right> denied =
        Right.ALL.stream().filter(right -> isDenied(primary, right, topology)).toList();
    boolean found =
        report(denied, essentials(topology), Level.PROBLEM, "Seawall cannot work without", "");
    found |=
        report(
            denied,
            topology == Topology.PROXY ? Set.of() : Set.of(Need.FOR_WAKING),
            Level.WARNING,
            "nodes poll ten times as often without the namespace's channels and",
            " &" + namespace.pattern());
    found |=
        report(
            denied,
            Set.of(Need.FOR_FAILOVERS),
            Level.WARNING,
            "a failover looks like a restart, and may clear the namespace, without",
            "");
    found |=
        report(
            denied,
            Set.of(Need.FOR_THE_TIME),
            Level.WARNING,
            "nodes must estimate the server's clock without",
            "");
    found |=
        report(
            denied,
            Set.of(Need.FOR_LARGE_VALUES),
            Level.WARNING,
            "large values are slower without",
            "");
    if (!found) {
      findings.ok(SUBJECT, "the user has all that Seawall needs on " + namespace.pattern());
    }
  }

  /** A command that the server does not have at all is no matter for the ACL. */
  private boolean isDenied(Primary primary, Right right, Topology topology) {
    try {
      return !primary.allows(user, right.call(namespace.log()));
    } catch (RedisCommandExecutionException refused) {
      if (!UNKNOWN_COMMAND.matcher(String.valueOf(refused.getMessage())).find()) {
        throw refused;
      }
      if (essentials(topology).contains(right.need())) {
        findings.problem(
            "commands",
            "Seawall needs " + right.name().toUpperCase(Locale.ROOT) + ", which the server lacks",
            "enable it, or use an endpoint that has it");
      }
      return false;
    }
  }

  private Set<Need> essentials(Topology topology) {
    Set<Need> needs = EnumSet.of(Need.ALWAYS);
    if (topology == Topology.CLUSTER) {
      needs.add(Need.ON_CLUSTER);
    }
    if (uri.getDatabase() != 0) {
      needs.add(Need.FOR_A_DATABASE);
    }
    if (uri.getClientName() != null) {
      needs.add(Need.FOR_A_CLIENT_NAME);
    }
    return needs;
  }

  private boolean report(
      List<Right> denied, Set<Need> needs, Level level, String effect, String moreRules) {
    String rules =
        denied.stream()
            .filter(right -> needs.contains(right.need()))
            .map(right -> "+" + right.name())
            .collect(joining(" "));
    if (!rules.isEmpty()) {
      findings.add(level, SUBJECT, effect + " " + rules, grant(rules + moreRules));
    }
    return !rules.isEmpty();
  }

  /** The URI's user is not named: a password that was put in its place would be printed. */
  private String grant(String rules) {
    return "ACL SETUSER " + (user != null ? user : "USER") + " " + rules;
  }
}
