package io.seawall.spring.config;

import io.seawall.NodeStatus;
import io.seawall.SourceStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the health endpoint says. The status is always UP, since a restart fixes none of this. */
final class HealthDetails {
  private HealthDetails() {}

  static Map<String, Object> of(NodeStatus node) {
    List<String> failing =
        node.sources().stream().filter(SourceStatus::failing).map(SourceStatus::name).toList();
    boolean redisAway =
        node.redis() == NodeStatus.RedisState.DOWN
            || node.redis() == NodeStatus.RedisState.PARTLY_DOWN;
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("state", redisAway || !failing.isEmpty() ? "degraded" : "ok");
    details.put("redis", node.redis().name());
    if (redisAway && node.lastRedisTrouble() != null) {
      details.put("redisTrouble", node.lastRedisTrouble());
    }
    details.put("subscribed", node.subscribed());
    details.put("logLagMillis", node.logLag().toMillis());
    details.put("unsentWrites", node.unsentWrites());
    details.put("nodes", node.nodes());
    details.put("failingSources", failing);
    return details;
  }
}
