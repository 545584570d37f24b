package io.seawall.internal.monitor;

import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.Alert;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends alerts to one webhook, in order and no faster than it allows. The first leaves at once, and
 * those that come while it must wait share the next message.
 */
final class WebhookQueue {
  private static final Logger LOG = LoggerFactory.getLogger("io.seawall.alerts");
  private static final int ATTEMPTS = 4;
  private static final long FIRST_PAUSE_MILLIS = 500;

  /** How long a message waits for a receiver that asks it to. DingTalk blocks for ten minutes. */
  private static final long PATIENCE_MILLIS = 15 * 60_000;

  private static final long CHECK_MILLIS = 50;

  private final BlockingQueue<Alert> waiting;
  private final Webhook webhook;
  private final String namespace;
  private final String node;
  private final NodeClock clock;
  private long quietUntil = Long.MIN_VALUE;

  WebhookQueue(Webhook webhook, String namespace, String node, NodeClock clock, int limit) {
    this.webhook = webhook;
    this.namespace = namespace;
    this.node = node;
    this.clock = clock;
    waiting = new LinkedBlockingQueue<>(limit);
  }

  /** False if the queue is full. */
  boolean offer(Alert alert) {
    return waiting.offer(alert);
  }

  /** Blocks until the queue is empty. One thread at a time may call this. */
  void sendAll() {
    try {
      while (!waiting.isEmpty()) {
        sendMessage();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void sendMessage() throws InterruptedException {
    WebhookFormat format = webhook.format;
    List<Alert> alerts = new ArrayList<>();
    long giveUpAt = clock.now() + PATIENCE_MILLIS;
    for (int failures = 0; ; ) {
      while (clock.now() < quietUntil) {
        Thread.sleep(CHECK_MILLIS);
      }
      waiting.drainTo(alerts, format.alertsPerMessage() - alerts.size());
      Webhook.Failure failure = webhook.post(format.body(alerts, namespace, node));
      long now = clock.now();
      quietUntil = now + format.spacingMillis();
      if (failure == null) {
        return;
      }
      long pause =
          failure.pauseMillis() > 0
              ? Math.min(failure.pauseMillis(), PATIENCE_MILLIS)
              : FIRST_PAUSE_MILLIS << (2 * failures++);
      if (failures == ATTEMPTS || now >= giveUpAt) {
        LOG.warn(
            "The webhook at {} did not take the alerts {}: {}",
            webhook.url.getHost(),
            alerts.stream().map(alert -> alert.kind().title()).toList(),
            failure.reason());
        return;
      }
      quietUntil = Math.max(quietUntil, now + pause);
    }
  }
}
