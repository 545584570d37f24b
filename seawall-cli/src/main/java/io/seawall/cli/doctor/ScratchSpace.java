package io.seawall.cli.doctor;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisCredentialsProvider;
import io.seawall.cli.text.Troubles;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Server;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Probes the endpoint as a node does, and afterwards deletes the keys that would never expire. */
final class ScratchSpace implements AutoCloseable {
  private static final Script DELETE = new Script(ScratchSpace.class, "delete.lua");
  private static final long PATIENCE_MILLIS = 10_000;
  private static final long TICK_MILLIS = 10;

  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final String namespace;
  private final KeySpace keys;
  private final Findings findings;
  private final Redis redis;
  private volatile RedisFailure lastError = RedisFailure.notConnected();

  ScratchSpace(Deployment deployment, String namespace, Findings findings) {
    this.namespace = namespace;
    this.findings = findings;
    keys = new KeySpace(namespace);
    RedisConfig config =
        new RedisConfig(
            deployment.seeds(),
            deployment.behindProxy(),
            PATIENCE_MILLIS,
            null,
            providerOf(deployment.sentinelCredentials()),
            deployment.ssl(),
            null);
    redis = new Redis(config, thread, error -> lastError = error, warning -> {});
    NodeClock clock = new NodeClock();
    Runnable maintain =
        () -> {
          redis.maintain(clock.uptime());
          redis.checkTimeouts(TICK_MILLIS);
        };
    var unused = thread.scheduleWithFixedDelay(maintain, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Notes what each primary allows, and tells whether all can serve. */
  boolean probe() {
    if (!await(() -> !redis.servers().isEmpty() && redis.servers().size() == redis.primaries())) {
      findings.problem(
          "connection",
          Troubles.withRemedy(lastError.describe()),
          "mend that, then run the doctor again");
      return false;
    }
    for (Server server : redis.servers()) {
      try {
        redis.probe(server, number -> keys.own("probe:", number)).join();
        findings.ok("endpoint " + server, server.capabilities().toString());
      } catch (CompletionException e) {
        RedisFailure error = RedisFailure.of(e);
        findings.problem(
            "endpoint " + server,
            error.describe(),
            error.refusesCredentials()
                ? "ACL SETUSER USER ~%1$s &%1$s, for the round trip's own keys"
                    .formatted(new Namespace(namespace).pattern())
                : "mend that, then run the doctor again");
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    List<CompletableFuture<?>> deletions = new ArrayList<>();
    deletions.add(redis.run(DELETE, keys.own("log")));
    for (Server server : redis.servers()) {
      for (byte[] marker : redis.keyOnEachShard(server, number -> keys.own("mark:", number))) {
        deletions.add(redis.run(DELETE, marker));
      }
    }
    Futures.await(Futures.all(deletions), PATIENCE_MILLIS);
    thread.shutdownNow();
    redis.close();
  }

  /** Tells whether the condition came to hold in time. */
  static boolean await(BooleanSupplier condition) {
    NodeClock clock = new NodeClock();
    while (!condition.getAsBoolean()) {
      if (clock.uptime() > PATIENCE_MILLIS) {
        return false;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
    }
    return true;
  }

  private static @Nullable RedisCredentialsProvider providerOf(@Nullable RedisCredentials given) {
    return given == null ? null : RedisCredentialsProvider.from(() -> given);
  }
}
