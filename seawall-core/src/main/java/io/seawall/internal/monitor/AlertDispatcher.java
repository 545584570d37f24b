package io.seawall.internal.monitor;

import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.Alert;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers alerts to the log, the listeners and the webhooks. Each of the latter has a queue and,
 * while it has work, a thread of its own, so a slow one delays no other.
 */
public final class AlertDispatcher implements Consumer<Alert> {
  private static final Logger LOG = LoggerFactory.getLogger("io.seawall.alerts");
  private static final int QUEUE_LIMIT = 1_000;

  /** Each tells whether it had room for the alert. */
  private final List<Predicate<Alert>> destinations = new ArrayList<>();

  public AlertDispatcher(
      AlertPlan plan, String namespace, String node, ThreadFactory threads, NodeClock clock) {
    for (Consumer<Alert> listener : plan.listeners()) {
      ThreadPoolExecutor thread = thread(threads, QUEUE_LIMIT);
      destinations.add(
          alert -> {
            boolean hasRoom = thread.getQueue().remainingCapacity() > 0;
            thread.execute(() -> deliver(alert, listener));
            return hasRoom;
          });
    }
    for (Webhook webhook : plan.webhooks()) {
      WebhookQueue queue = new WebhookQueue(webhook, namespace, node, clock, QUEUE_LIMIT);
      ThreadPoolExecutor thread = thread(threads, 1);
      destinations.add(
          alert -> {
            boolean hasRoom = queue.offer(alert);
            thread.execute(queue::sendAll);
            return hasRoom;
          });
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
    for (Predicate<Alert> destination : destinations) {
      if (!destination.test(alert)) {
        LOG.warn("A listener or webhook is {} alerts behind, and misses one", QUEUE_LIMIT);
      }
    }
  }

  private static void deliver(Alert alert, Consumer<Alert> receiver) {
    try {
      receiver.accept(alert);
    } catch (RuntimeException e) {
      LOG.warn("A listener failed on the alert '{}'", alert.kind().title(), e);
    }
  }

  /** It drops a task for which it has no room. */
  private static ThreadPoolExecutor thread(ThreadFactory threads, int room) {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(room),
        threads,
        new ThreadPoolExecutor.DiscardPolicy());
  }
}
