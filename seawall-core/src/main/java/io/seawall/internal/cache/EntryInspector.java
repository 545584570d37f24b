package io.seawall.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.Origin;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.local.LocalEntry;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.EntryCodec;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.StoredEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Looks at and invalidates single entries for an operator, who has only a key's identity. */
public record EntryInspector<K, V>(
    KeyCodec<K> keys,
    KeyAdmission<K> admission,
    LocalTier<V> local,
    Coherence<V> coherence,
    CacheDependencies<K, V> dependencies,
    EntryCodec<V> codec,
    CacheWriter<K, V> writer,
    NodeClock clock) {

  public void invalidate(List<Object> identities) {
    List<KeyRef<K>> refs = identities.stream().map(keys::refOfIdentity).toList();
    BlockingDriver.await(driver -> writer.invalidate(refs, driver));
  }

  /** It counts as no read, and stores nothing. */
  public KeyReport look(Object identity) {
    CacheKey key = keys.nameOf(identity);
    String name = new String(key.bytes(), UTF_8);
    boolean filtered = admission.isFilteredOut(keys.refOfIdentity(identity));
    LocalEntry<V> localEntry = local.findByFingerprint(key.fingerprint());
    if (localEntry != null && localEntry.isTrusted(clock.now())) {
      return new KeyReport(name, filtered, false, held(localEntry, Origin.LOCAL), false);
    }
    ReadResult answer =
        coherence
            .storeForRead(key)
            .read(List.of(key))
            .thenCompose(dependencies::verify)
            .join()
            .get(0);
    if (!answer.reached()) {
      // Without Redis, a copy that is no longer trusted may still be served as a stale value.
      KeyReport.Held copy = localEntry == null ? null : held(localEntry, Origin.LOCAL);
      return new KeyReport(name, filtered, false, copy, coherence.store().isShared());
    }
    StoredValue stored = answer.value();
    Entry<V> entry = stored == null ? null : codec.decode(stored, stored.lifetime(), true);
    return new KeyReport(
        name, filtered, answer.leased(), entry == null ? null : held(entry, Origin.REDIS), false);
  }

  /** See {@link io.seawall.monitor.Monitor#stored}. */
  public List<StoredEntry> stored(Object identity) {
    CacheKey key = keys.nameOf(identity);
    List<StoredEntry> entries = new ArrayList<>();
    for (ReadResult slot : coherence.store().readAllSchemas(key)) {
      StoredValue value = Objects.requireNonNull(slot.value());
      ReadResult current = slot.in(coherence.store().generation());
      boolean valid = dependencies.verify(List.of(current)).join().get(0).value() != null;
      entries.add(EntryDescriber.describe(key, value, valid, clock.now()));
    }
    return entries;
  }

  private KeyReport.Held held(Entry<V> entry, Origin origin) {
    long now = clock.now();
    return new KeyReport.Held(
        origin,
        entry.valueForCaller(),
        entry.size(),
        Duration.ofMillis(now - entry.lifetime().storedAt()),
        Duration.ofMillis(entry.lifetime().expiresAt() - now));
  }
}
