package io.seawall.internal.monitor;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The settings of a node's alerts, checked and with the defaults filled in.
 *
 * @param thresholds those of the alerts that are on
 */
public record AlertPlan(
    Map<AlertKind, Double> thresholds,
    long startUpGrace,
    boolean includeKeys,
    List<Consumer<Alert>> listeners,
    List<Webhook> webhooks) {

  /** The threshold of an alert that is off is not a number, so no comparison with it holds. */
  double threshold(AlertKind kind) {
    return thresholds.getOrDefault(kind, Double.NaN);
  }

  /**
   * Identifies the receivers of this node's alerts. Only nodes with the same receivers may send an
   * alert for each other: a batch job without webhooks must not suppress the alert that a service
   * would have sent.
   */
  public String audience() {
    HashStream64 hash = Hashing.komihash5_0().hashStream().putInt(listeners.size());
    webhooks.forEach(webhook -> hash.putString(webhook.url.toString()));
    return Long.toHexString(hash.getAsLong());
  }
}
