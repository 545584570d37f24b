package io.seawall.cli.doctor;

import static java.util.stream.Collectors.toMap;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** Has two real nodes load, invalidate and clear, in a namespace that no application uses. */
public final class RoundTrip {
  /** Enough to be sent in batches, and to fall on every shard. */
  private static final List<Long> KEYS = LongStream.range(0, 200).boxed().toList();

  private static final Duration TTL = Duration.ofMinutes(1);

  private final Findings findings;
  private final String cacheName = UUID.randomUUID().toString();

  /** What the source holds for every key. */
  private final AtomicLong version = new AtomicLong();

  private RoundTrip(Findings findings) {
    this.findings = findings;
  }

  public static void run(Deployment deployment, RedisSettings redis, Findings findings) {
    String namespace = deployment.namespace() + "-doctor";
    findings.about("Round trip in the namespace " + namespace);
    try (ScratchSpace scratch = new ScratchSpace(deployment, namespace, findings)) {
      if (scratch.probe()) {
        try (Seawall first = Seawall.builder().redis(redis).namespace(namespace).build();
            Seawall second = Seawall.builder().redis(redis).namespace(namespace).build()) {
          new RoundTrip(findings).between(first, second);
        } catch (IllegalStateException refused) {
          findings.problem("start", String.valueOf(refused.getMessage()), "mend the user's ACL");
        }
      }
    }
  }

  private void between(Seawall first, Seawall second) {
    GuardedCache<Long, Long> writer = cacheOn(first);
    GuardedCache<Long, Long> reader = cacheOn(second);
    List<Seawall> nodes = List.of(first, second);
    boolean up =
        step(
            "start",
            "two nodes use every primary",
            () -> {},
            () -> nodes.stream().allMatch(node -> node.status().redis() == RedisState.UP));
    if (up && loads(writer, reader)) {
      reader.getAll(KEYS);
      BooleanSupplier isCurrent =
          () -> reader.getAll(KEYS).values().stream().allMatch(it -> it == version.get());
      step(
          "invalidate",
          "the other node sees every change",
          () -> writer.invalidateAll(KEYS),
          isCurrent);
      step("clear", "the other node sees every change", writer::clear, isCurrent);
    }
    nodes.stream()
        .map(node -> node.status().lastRedisTrouble())
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(trouble -> findings.warning("error", trouble, "mend that, if it comes again"));
  }

  private boolean loads(GuardedCache<Long, Long> writer, GuardedCache<Long, Long> reader) {
    return step(
        "load",
        "the other node finds all " + KEYS.size() + " values in Redis",
        () -> writer.getAll(KEYS),
        () -> KEYS.stream().allMatch(key -> reader.peek(key) != null));
  }

  private boolean step(String name, String promise, Runnable action, BooleanSupplier holds) {
    version.incrementAndGet();
    action.run();
    boolean held = ScratchSpace.await(holds);
    if (held) {
      findings.ok(name, promise);
    } else {
      findings.problem(
          name, "it is not so that " + promise, "mend the errors that the doctor shows");
    }
    return held;
  }

  /** Nothing expires during a step, so only a write that has arrived can make it pass. */
  private GuardedCache<Long, Long> cacheOn(Seawall node) {
    return node.cache(cacheName, Long.class, Long.class)
        .ttl(TTL)
        .localTtl(TTL)
        .sourceLag(Duration.ZERO)
        .build(keys -> keys.stream().collect(toMap(key -> key, key -> version.get())), KEYS.size());
  }
}
