package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.time.NodeClock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this node's {@link Registration} in an expiring set that all namespaces share, and finds
 * other namespaces there that have one of its cache names. A failure only means that none is found.
 */
public final class Registry {
  /** No namespace's key starts like this, because a namespace's # is escaped. */
  private static final byte[] VERSION_1 = "#seawall:registry:1".getBytes(UTF_8);

  private static final long TTL_MILLIS = 60_000;
  private static final long RENEWAL_MILLIS = 20_000;
  private static final long REPLY_MILLIS = 1_000;
  private static final long CLOSE_MILLIS = 100;

  /** Every renewal reads all records, and an application may create any number of cache names. */
  private static final int MAX_CACHES = 200;

  private static final int MAX_CONFLICTS = 100;

  private final Redis redis;
  private final ExpiringSet registrations;
  private final NodeClock clock;
  private final String node;
  private final String namespace;
  private final Set<String> reported = new HashSet<>();
  private Supplier<Set<String>> caches = Set::of;
  private BiConsumer<String, Set<String>> onConflict = (other, names) -> {};
  private @Nullable String written;
  private long writtenAt;

  /** Set on closing, or by an ACL that forbids the key: each attempt would add to Redis's log. */
  private volatile boolean stopped;

  public Registry(Redis redis, NodeClock clock, String node, String namespace) {
    this.redis = redis;
    this.clock = clock;
    this.node = node;
    this.namespace = namespace;
    registrations = new ExpiringSet(redis, VERSION_1, clock, /* optional= */ true);
  }

  /**
   * Reads before it writes. Else two nodes of a new namespace that start together would each take
   * the other for a sign that the namespace is established.
   */
  public Map<String, Set<String>> register(
      Supplier<Set<String>> served, BiConsumer<String, Set<String>> listener) {
    Set<String> names = served.get();
    List<Registration> live = names.isEmpty() ? List.of() : await(send(Map.of()));
    Map<String, Set<String>> conflicts = conflicts(live, names);
    if (!conflicts.isEmpty() && live.stream().noneMatch(it -> it.namespace().equals(namespace))) {
      return conflicts;
    }
    synchronized (this) {
      caches = served;
      onConflict = listener;
    }
    renew();
    return Map.of();
  }

  /** Writes the record if it is due or has changed. It may wait for Redis. */
  public synchronized void renew() {
    if (stopped || !redis.trusts(VERSION_1)) {
      // Redis may come back without the record.
      writtenAt = Lifetime.NEVER;
      return;
    }
    Set<String> names = caches.get();
    List<String> listed = names.stream().sorted().limit(MAX_CACHES).toList();
    String text = new Registration(node, namespace, listed).toText();
    long now = clock.now();
    if (names.isEmpty() || (text.equals(written) && now - writtenAt < RENEWAL_MILLIS)) {
      return;
    }
    Map<String, Long> changes = new HashMap<>(removal());
    changes.put(text, now + TTL_MILLIS);
    written = text;
    writtenAt = now;
    conflicts(await(send(changes)), names)
        .forEach(
            (other, common) -> {
              if (reported.size() < MAX_CONFLICTS && reported.add(other)) {
                onConflict.accept(other, common);
              }
            });
  }

  /** Removes the record, if Redis answers promptly. */
  public synchronized void close() {
    if (written != null) {
      Futures.await(send(removal()), CLOSE_MILLIS);
    }
    stopped = true;
  }

  private Map<String, Long> removal() {
    return written == null ? Map.of() : Map.of(written, Lifetime.NEVER);
  }

  private CompletableFuture<ExpiringSet.@Nullable View> send(Map<String, Long> changes) {
    if (stopped) {
      return CompletableFuture.completedFuture(null);
    }
    return registrations
        .send(changes, true)
        .whenComplete(
            (view, failure) -> {
              if (failure != null && RedisFailure.of(failure).refusesCredentials()) {
                stopped = true;
              }
            });
  }

  /** A record that ends later than any node would have it end is not a node's, and is skipped. */
  private List<Registration> await(CompletableFuture<ExpiringSet.@Nullable View> reply) {
    ExpiringSet.View view = Futures.await(reply, REPLY_MILLIS) ? reply.join() : null;
    if (view == null) {
      return List.of();
    }
    long latest = clock.now() + 2 * TTL_MILLIS;
    return view.members().entrySet().stream()
        .filter(member -> member.getValue() <= latest)
        .map(member -> Registration.from(member.getKey()))
        .filter(Objects::nonNull)
        .toList();
  }

  private Map<String, Set<String>> conflicts(List<Registration> live, Set<String> names) {
    Map<String, Set<String>> conflicts = new TreeMap<>();
    for (Registration other : live) {
      for (String cache : other.caches()) {
        if (names.contains(cache) && !other.namespace().equals(namespace)) {
          conflicts.computeIfAbsent(other.namespace(), first -> new TreeSet<>()).add(cache);
        }
      }
    }
    return conflicts;
  }
}
