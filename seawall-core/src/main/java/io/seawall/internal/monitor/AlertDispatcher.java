package io.seawall.internal.monitor;

import io.seawall.monitor.Alert;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers alerts to the log, the listeners and the webhooks. Each of the latter has a queue and,
 * while it has work, a thread of its own, so a slow one delays no other.
 */
public final class AlertDispatcher implements Consumer<Alert> {
  private static final Logger LOG = LoggerFactory.getLogger("io.seawall.alerts");
  private static final int QUEUE_LIMIT = 1_000;

  private record Destination(Consumer<Alert> receiver, Executor queue) {}

  private final List<Destination> destinations = new ArrayList<>();

  public AlertDispatcher(AlertPlan plan, String namespace, String node, ThreadFactory threads) {
    for (Consumer<Alert> listener : plan.listeners()) {
      destinations.add(new Destination(listener, queue(threads)));
    }
    for (Webhook webhook : plan.webhooks()) {
      destinations.add(
          new Destination(alert -> send(alert, webhook, namespace, node), queue(threads)));
    }
  }

  @Override
  public void accept(Alert alert) {
    // A key or a caller's name must not be able to start a line of its own.
    String line = alert.message().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    if (alert.firing()) {
      LOG.warn("{}", line);
    } else {
      LOG.info("{}", line);
    }
    destinations.forEach(
        destination -> destination.queue.execute(() -> deliver(alert, destination.receiver)));
  }

  private static void send(Alert alert, Webhook webhook, String namespace, String node) {
    String error = webhook.send(alert, namespace, node);
    if (error != null) {
      LOG.warn(
          "The webhook at {} did not take the alert '{}': {}",
          webhook.url.getHost(),
          alert.kind().title(),
          error);
    }
  }

  private static void deliver(Alert alert, Consumer<Alert> receiver) {
    try {
      receiver.accept(alert);
    } catch (RuntimeException e) {
      LOG.warn("A listener failed on the alert '{}'", alert.kind().title(), e);
    }
  }

  private static Executor queue(ThreadFactory threads) {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(QUEUE_LIMIT),
        threads,
        (dropped, full) ->
            LOG.warn("A listener or webhook is {} alerts behind, and misses one", QUEUE_LIMIT));
  }
}
