package io.seawall.internal.engine;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteListener;
import io.seawall.internal.filter.FilterRules;
import io.seawall.internal.filter.KeyFilter;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.monitor.Counters;
import io.seawall.internal.monitor.HotKeys;
import io.seawall.internal.monitor.LargeValues;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.value.ValueSerializer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The parts of one cache. */
final class CacheComponents<K, V> {
  private static final long GREATEST_LOG_LAG_MILLIS = 1_000;

  final Node node;
  final NodeClock clock;
  final CacheSettings<K, V> settings;

  /** The cache's name in the change log. */
  final long id;

  final KeyCodec<K> keys;
  final EntryCodec<V> packer;
  final LocalTier<V> local;
  final SingleFlight<V> flights = new SingleFlight<>();

  /** Null on a node without Redis. */
  final @Nullable RedisStore remote;

  final SourceGuard guard;
  final Counters counters = new Counters();
  final AtomicInteger writesUnderWay = new AtomicInteger();
  final AtomicInteger clearsUnderWay = new AtomicInteger();
  final @Nullable KeyFilter filter;
  final HotKeys hotKeys = new HotKeys();
  final LargeValues largeValues;

  /**
   * One for a bypass, and one for each transaction with work here. While there is none, a read need
   * not ask about either.
   */
  final AtomicInteger slowPathRequests = new AtomicInteger();

  private volatile boolean bypassed;

  /** Whoever else needs to know which keys are written, for as long as it does. */
  final List<WriteListener> listeners = new CopyOnWriteArrayList<>();

  /** The same for other nodes' writes alone. They are told before a local copy is removed. */
  final List<WriteListener> peerListeners = new CopyOnWriteArrayList<>();

  CacheComponents(
      Node node,
      CacheSettings<K, V> settings,
      KeyCodec<K> keys,
      ValueSerializer<V> values,
      @Nullable FilterRules filterRules) {
    this.node = node;
    this.settings = settings;
    this.keys = keys;
    clock = node.clock;
    id = new CacheKey(node.keySpace.prefix(settings.name())).fingerprint();
    packer = new EntryCodec<>(settings, values, counters);
    local = new LocalTier<>(settings, node.stripes, clock);
    guard = node.guard(settings.source());
    largeValues = new LargeValues(clock);
    remote =
        node.link == null
            ? null
            : new RedisStore(node.link.shared, id, values.shape(), settings.sourceLag());
    filter = filterRules == null ? null : FilterFeed.filterOf(this, filterRules);
    if (filter != null) {
      listeners.add(filter);
    }
  }

  /** Whether an operator has sent all reads to the source. */
  boolean isBypassed() {
    return bypassed;
  }

  synchronized void setBypassed(boolean ordered) {
    if (ordered != bypassed) {
      bypassed = ordered;
      slowPathRequests.addAndGet(ordered ? 1 : -1);
    }
  }

  KeyRead<K, V> request(K key) {
    Object identity = keys.identity(Objects.requireNonNull(key, "A key must not be null"));
    return new KeyRead<>(key, keys.nameOf(identity), identity);
  }

  /** For a peek or an invalidation. They hand their key to nobody, so its identity may stand in. */
  @SuppressWarnings("unchecked")
  KeyRead<K, V> requestByIdentity(Object identity) {
    return new KeyRead<>((K) identity, keys.nameOf(identity), identity);
  }

  /** Whether this node is up to date with the other nodes' writes. */
  boolean hearsOfWrites() {
    return node.link == null || node.link.log.lag() < GREATEST_LOG_LAG_MILLIS;
  }

  /**
   * Redis, unless the key is local, or it may hold a value for the key that this node has failed to
   * invalidate.
   */
  @Nullable RedisStore remoteFor(CacheKey key) {
    return key.isLocal() || clearsUnderWay.get() > 0 || node.debts.contains(this, key)
        ? null
        : remote;
  }

  /** Until when the source may still show what preceded a write that this node knows of. */
  long lagWindowEnd(CacheKey key) {
    return settlesAfter(node.journal.lastWrite(this, key));
  }

  /** The same, given the time of this node's own last write of the key. */
  long settlesAfter(long ownWrite) {
    long own = ownWrite + settings.sourceLag();
    return Math.max(own, remote == null ? Lifetime.NEVER : remote.clearSettlesAt());
  }

  // In each of these the flights go first. A flight that then finds itself attached has stored
  // before the local tier is touched.

  /** The part of {@link #forget} that leaves the local copy alone. */
  void noteWrite(long fingerprint) {
    for (WriteListener listener : listeners) {
      listener.written(fingerprint);
    }
    flights.detach(fingerprint);
  }

  void forget(long fingerprint) {
    noteWrite(fingerprint);
    local.remove(fingerprint);
  }

  void forgetAll() {
    listeners.forEach(WriteListener::lostTrack);
    flights.detachAll();
    local.clear();
  }

  void distrustAll() {
    listeners.forEach(WriteListener::lostTrack);
    flights.detachAll();
    local.distrust();
  }
}
