package io.seawall.cli.doctor;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.sentinel.api.sync.RedisSentinelCommands;
import io.seawall.cli.text.CommandException;
import io.seawall.cli.text.Troubles;
import io.seawall.internal.redis.RedisFailure;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds every primary of a deployment, and has each one checked. */
public final class Doctor {
  /** A proxy hides its shards. This many keys fall on all shards of any but a large pool. */
  private static final int PROXY_KEYS = 256;

  /** Spreads those keys, because the hash that twemproxy uses by default does not. */
  private static final int SPREAD = 0x9E3779B9;

  /** Any other refusal of {@code CLUSTER} may be a proxy's. */
  private static final Pattern REDIS_REFUSES_CLUSTER =
      Pattern.compile("^NOPERM|cluster support disabled");

  private record Opinion(RedisURI primary, Map<String, String> fields) {
    long number(String field) {
      return Long.parseLong(fields.getOrDefault(field, "0"));
    }
  }

  private final Deployment deployment;
  private final Connections connections;
  private final Findings findings = new Findings();
  private final RightsCheck rights;

  private Doctor(Deployment deployment, Connections connections, @Nullable String user) {
    this.deployment = deployment;
    this.connections = connections;
    rights = new RightsCheck(deployment, user, findings);
  }

  /** Examines the deployment, and the rights of this user or else of the URI's. */
  public static Findings examine(Deployment deployment, @Nullable String user) {
    if (deployment.behindProxy() && user != null) {
      throw new CommandException("a proxy signs in as its own user; leave out --user");
    }
    try (Connections connections = new Connections(deployment)) {
      Doctor doctor = new Doctor(deployment, connections, user);
      if (deployment.behindProxy()) {
        doctor.visitProxy(
            doctor
                .reach("Proxy", deployment.seeds(), connections::server)
                .values()
                .iterator()
                .next());
      } else if (deployment.first().getSentinels().isEmpty()) {
        doctor.visitSeed();
      } else {
        doctor.visitSentinels();
      }
      return doctor.findings;
    } catch (RedisException e) {
      throw new CommandException("cannot use Redis", e);
    }
  }

  private void visitSeed() {
    var reached =
        reach("Seed", deployment.seeds(), connections::server).entrySet().iterator().next();
    List<RedisClusterNode> owners = List.of();
    boolean direct = true;
    try {
      owners = slotOwners(reached.getValue());
    } catch (RedisCommandExecutionException refused) {
      direct = REDIS_REFUSES_CLUSTER.matcher(String.valueOf(refused.getMessage())).find();
    } catch (RedisCommandTimeoutException silence) {
      // A proxy refuses or hangs up. A server that is merely slow does neither.
      throw silence;
    } catch (RedisException hungUp) {
      visitProxy(connections.server(reached.getKey()));
      return;
    }
    Primary seed = new Primary(reached.getValue());
    // Valkey has its own name for the field.
    if ("sentinel".equals(seed.info("redis_mode")) || "sentinel".equals(seed.info("server_mode"))) {
      throw new CommandException("that is a sentinel; write redis-sentinel://HOST:PORT#NAME");
    }
    if (needsScripts(reached.getValue(), seed, direct && owners.size() != 1)) {
      visitProxy(reached.getValue());
      return;
    }
    if (owners.isEmpty()) {
      // A member of a cluster also gets here, if it has no slots or may not list them.
      boolean member = "1".equals(seed.info("cluster_enabled"));
      findings.about("Server " + Connections.name(reached.getKey()));
      if (member) {
        findings.problem(
            "slots", "no primary can be found", "grant +cluster|nodes, and assign the slots");
      }
      check(seed, member ? Topology.CLUSTER : Topology.STANDALONE);
      return;
    }
    int unowned = SlotHash.SLOT_COUNT - owners.stream().mapToInt(it -> it.getSlots().size()).sum();
    if (unowned > 0) {
      findings.about("Cluster");
      findings.problem("slots", unowned + " have no primary", "redis-cli --cluster fix HOST:PORT");
    }
    for (RedisClusterNode owner : owners) {
      // A server that has met no other does not know its own address.
      visit(Objects.requireNonNullElse(owner.getUri(), reached.getKey()), Topology.CLUSTER);
    }
  }

  private static List<RedisClusterNode> slotOwners(RedisCommands<String, String> seed) {
    return ClusterPartitionParser.parse(seed.clusterNodes()).stream()
        .filter(node -> !node.hasNoSlots())
        .sorted(Comparator.comparing(node -> node.getSlots().get(0)))
        .toList();
  }

  /** Whether the endpoint is a proxy whose own {@code INFO} does not describe all of its data. */
  private boolean needsScripts(RedisCommands<String, String> redis, Primary seed, boolean direct) {
    return !direct && (seed.info("role") == null || shardsBehind(redis).size() > 1);
  }

  private void visitSentinels() {
    String name = deployment.first().getSentinelMasterId();
    List<RedisURI> listed = deployment.first().getSentinels();
    Opinion newest =
        reach("Sentinel", listed, sentinel -> opinion(connections.sentinel(sentinel), name))
            .values()
            .stream()
            .max(Comparator.comparingLong(opinion -> opinion.number("config-epoch")))
            .orElseThrow();
    findings.about("Sentinels of '" + name + "'");
    if (newest.fields().isEmpty()) {
      findings.unchecked("sentinels", "they have no SENTINEL master", "list them all in the URI");
      visitProxy(connections.server(newest.primary()));
      return;
    }
    long known = newest.number("num-other-sentinels") + 1;
    if (listed.size() < known) {
      findings.warning(
          "sentinels",
          "the URI lists %d of %d, and nodes ask no others".formatted(listed.size(), known),
          "list them all, as in redis-sentinel://HOST:PORT,HOST:PORT,HOST:PORT#" + name);
    } else {
      findings.ok("sentinels", "the URI lists all " + known);
    }
    String setting = "down-after-milliseconds";
    SettingsCheck.checkFailoverTime(
        findings,
        setting,
        Long.toString(newest.number(setting)),
        "SENTINEL SET %s %s 5000, on each sentinel".formatted(name, setting));
    visit(newest.primary(), Topology.SENTINEL);
  }

  /** These are the two commands that a node sends to a sentinel, so this tries its rights too. */
  private static Opinion opinion(RedisSentinelCommands<String, String> sentinel, String name) {
    Map<String, String> fields = Map.of();
    try {
      fields = sentinel.master(name);
    } catch (RedisCommandExecutionException refused) {
      if (!RedisFailure.of(refused).isRefusal()) {
        throw refused;
      }
    }
    if (!(sentinel.getMasterAddrByName(name) instanceof InetSocketAddress primary)) {
      throw new RedisCommandExecutionException("No such master with that name");
    }
    return new Opinion(RedisURI.create(primary.getHostString(), primary.getPort()), fields);
  }

  private Collection<Primary> shardsBehind(RedisCommands<String, String> proxy) {
    Namespace namespace = new Namespace(deployment.namespace());
    Map<String, Primary> shards = new LinkedHashMap<>();
    for (int i = 0; i < PROXY_KEYS; i++) {
      Primary shard = new Primary(proxy, namespace.entry(i * SPREAD));
      shards.putIfAbsent(
          Objects.requireNonNullElse(shard.info("run_id"), shard.whyNoInfo()), shard);
    }
    return shards.values();
  }

  private void visitProxy(RedisCommands<String, String> proxy) {
    for (Primary shard : shardsBehind(proxy)) {
      String port = shard.info("tcp_port");
      findings.about("Shard behind the proxy" + (port == null ? "" : ", on port " + port));
      if (port == null
          && !shard.whyNoInfo().matches("(?is).*(script|not allowed|unknown|does not show).*")) {
        unreachable(shard.whyNoInfo());
      } else {
        check(shard, Topology.PROXY);
      }
    }
  }

  private void visit(RedisURI address, Topology topology) {
    findings.about("Primary " + Connections.name(address));
    try {
      check(new Primary(connections.server(address)), topology);
    } catch (RedisException e) {
      unreachable(Troubles.cause(e));
    }
  }

  private void check(Primary primary, Topology topology) {
    new SettingsCheck(primary, topology, findings).run();
    rights.run(primary, topology);
  }

  private void unreachable(String trouble) {
    findings.problem(
        "connection", Troubles.withRemedy(trouble), "mend that, then run the doctor again");
  }

  /** Asks addresses that stand in for each other. One answer is enough, as it is for a node. */
  private <T> Map<RedisURI, T> reach(
      String kind, List<RedisURI> addresses, Function<RedisURI, T> question) {
    Map<RedisURI, T> answers = new LinkedHashMap<>();
    List<RedisException> failures = new ArrayList<>();
    for (RedisURI address : addresses) {
      try {
        answers.put(address, question.apply(address));
      } catch (RedisException e) {
        failures.add(e);
        findings.about(kind + " " + Connections.name(address));
        findings.warning(
            "connection",
            Troubles.withRemedy(Troubles.cause(e)),
            "bring it back, or take it out of the application's settings");
      }
    }
    if (answers.isEmpty()) {
      throw failures.get(0);
    }
    return answers;
  }
}
