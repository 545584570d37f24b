package io.seawall.testing;

import io.seawall.CallerSettings;
import io.seawall.Callers;
import io.seawall.Internals;
import io.seawall.RedisSettings;
import io.seawall.internal.callers.CallerGate;
import io.seawall.internal.concurrent.PeriodicTask;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The caller gates of one test. They talk with Redis only inside {@link #exchangeUntil}, so a test
 * decides what each node has heard.
 */
public final class CallerNodes implements AfterEachCallback {
  public final String namespace = "t" + UUID.randomUUID().toString().substring(0, 8);
  private final AtomicLong skipped = new AtomicLong();
  private final List<AutoCloseable> equipment = new ArrayList<>();
  private final ScheduledExecutorService link = Executors.newSingleThreadScheduledExecutor();
  private int nodesOnRedis;

  /** Counts the requests, of so many, that a gate admits. */
  public static long admitted(Callers gate, String caller, int requests) {
    return IntStream.range(0, requests).filter(i -> gate.admit(caller) == null).count();
  }

  public static void read(CallerGate gate, String caller, int present, int absent) {
    IntStream.range(0, present + absent).forEach(i -> gate.noteRead(caller, i >= present));
  }

  public CallerGate alone(Consumer<CallerSettings> settings) {
    return start(null, settings);
  }

  /** A node that has read the bans. */
  public CallerGate join(RedisSettings redis, Consumer<CallerSettings> settings) {
    CallerGate gate = start(redis, settings);
    exchangeUntil(gate.loaded()::isDone, gate);
    return gate;
  }

  public CallerGate join(RedisSettings redis) {
    return join(redis, settings -> {});
  }

  /** A node that has not yet talked with Redis. */
  public CallerGate start(RedisSettings redis, Consumer<CallerSettings> settings) {
    CallerSettings chosen = Internals.callerSettings().identifyBy(() -> null);
    settings.accept(chosen);
    NodeClock clock = new NodeClock(skipped::get);
    CallerGate gate =
        new CallerGate(
            Internals.rulesOf(chosen),
            clock,
            new KeySpace(namespace),
            redis == null ? null : connect(redis, clock),
            () -> nodesOnRedis);
    return gate;
  }

  public void exchangeUntil(Callable<Boolean> done, CallerGate... talking) {
    Fleet.eventually()
        .until(
            () -> {
              for (CallerGate gate : talking) {
                gate.maintain();
              }
              return done.call();
            });
  }

  public void skip(Duration time) {
    skipped.addAndGet(time.toMillis());
  }

  public <T extends AutoCloseable> T using(T thing) {
    equipment.add(0, thing);
    return thing;
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    link.shutdownNow();
    for (AutoCloseable thing : equipment) {
      thing.close();
    }
  }

  private Redis connect(RedisSettings settings, NodeClock clock) {
    Redis redis =
        using(
            new Redis(
                Internals.configOf(settings.timeout(Fleet.PATIENT)),
                link,
                error -> {},
                warning -> {}));
    PeriodicTask probes = new PeriodicTask();
    var upkeep =
        link.scheduleWithFixedDelay(
            () -> {
              redis.maintain(clock.uptime());
              redis.servers().stream()
                  .filter(server -> !server.isProbed())
                  .forEach(
                      server ->
                          probes.runEvery(
                              0,
                              0,
                              () ->
                                  redis.probe(server, i -> new KeySpace("probe").own("", i + 1))));
            },
            0,
            10,
            TimeUnit.MILLISECONDS);
    equipment.add(0, () -> upkeep.cancel(false));
    nodesOnRedis++;
    return redis;
  }
}
