package io.seawall.internal.engine;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.monitor.Counters;
import io.seawall.internal.store.redis.StoredValue;
import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.ValueSerializer;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns values into entries that no caller can change, and entries back into values. */
final class EntryCodec<V> {
  private static final Logger LOG = LoggerFactory.getLogger(EntryCodec.class);

  private static final List<Class<?>> SINGLE_USE =
      List.of(
          BaseStream.class,
          Iterator.class,
          Enumeration.class,
          InputStream.class,
          java.io.Reader.class);

  /** Where a value may go. */
  enum Cacheability {
    EVERYWHERE,
    /** It cannot be encoded, or its key is local. */
    LOCAL_TIER,
    /** It is too large to keep. */
    FOLLOWERS,
    /** It can be read only once, as a stream can, so nobody else may see it. */
    OWNER
  }

  /** An entry, and its encoded value unless it is absent or cannot go to Redis. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Packed<V>(Entry<V> entry, byte @Nullable [] bytes, Cacheability reach) {
    /** The encoded size, as far as it is known. */
    int size() {
      return reach == Cacheability.FOLLOWERS ? ValueSerializer.MAX_BYTES + 1 : entry.size();
    }

    boolean reaches(Cacheability place) {
      return reach.compareTo(place) <= 0;
    }
  }

  private final CacheSettings<?, V> settings;
  private final ValueSerializer<V> values;
  private final Counters counters;
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  EntryCodec(CacheSettings<?, V> settings, ValueSerializer<V> values, Counters counters) {
    this.settings = settings;
    this.values = values;
    this.counters = counters;
  }

  /** What is kept is the value decoded again, so a load gives just what a Redis hit would. */
  Packed<V> pack(CacheKey key, @Nullable V value, Lifetime lifetime) {
    Packed<V> packed = pack(value, lifetime);
    if (!key.isLocal() || !packed.reaches(Cacheability.EVERYWHERE)) {
      return packed;
    }
    warnOnce(
        "keeps an entry on this node only",
        "A part of its key has no equals method, or no content that another node could compare.");
    return new Packed<>(packed.entry().asLocalOnly(), packed.bytes(), Cacheability.LOCAL_TIER);
  }

  private Packed<V> pack(@Nullable V value, Lifetime lifetime) {
    if (value == null) {
      return new Packed<>(Entry.absent(lifetime), null, Cacheability.EVERYWHERE);
    } else if (isSingleUse(value)) {
      String why = "A " + value.getClass().getName() + " can be read only once.";
      return unencoded(new Entry<>(value, null, 0, lifetime), Cacheability.OWNER, why);
    }
    String whyNoCopy = settings.integration().whyNoCopy(value);
    if (whyNoCopy != null) {
      return unencoded(new Entry<>(value, null, 0, lifetime), Cacheability.LOCAL_TIER, whyNoCopy);
    }
    try {
      ValueSerializer.Encoded<V> encoded = values.roundTrip(value);
      Entry<V> entry = entry(encoded.decoded(), ByteBuffer.wrap(encoded.bytes()), lifetime);
      return new Packed<>(entry, encoded.bytes(), Cacheability.EVERYWHERE);
    } catch (CodecException e) {
      Cacheability reach = e.tooLarge() ? Cacheability.FOLLOWERS : Cacheability.LOCAL_TIER;
      return unencoded(copyOrReference(value, lifetime), reach, String.valueOf(e.getMessage()));
    }
  }

  /** Null if the slot does not decode. With {@code forOneCaller} the value will not be copied. */
  @Nullable Entry<V> unpack(StoredValue slot, Lifetime lifetime, boolean forOneCaller) {
    if (slot.absent()) {
      return Entry.absent(lifetime);
    }
    ByteBuffer bytes = slot.value();
    try {
      return forOneCaller
          ? new Entry<>(decode(bytes), null, bytes.remaining(), lifetime)
          : entry(decode(bytes), bytes, lifetime);
    } catch (CodecException e) {
      counters.unreadableEntries.increment();
      LOG.debug("Cache '{}' cannot read an entry: {}", settings.name(), e.getMessage());
      return null;
    }
  }

  private Packed<V> unencoded(Entry<V> entry, Cacheability reach, String why) {
    counters.unstorableValues.increment();
    warnOnce(
        reach == Cacheability.LOCAL_TIER
            ? "keeps a value on this node only"
            : "cannot keep a value",
        why);
    return new Packed<>(entry.asLocalOnly(), null, reach);
  }

  private Entry<V> copyOrReference(V value, Lifetime lifetime) {
    try {
      if (!isShared(value)) {
        V own = values.copy(value);
        return new Entry<>(own, values.copierOf(own, false), 0, lifetime);
      }
    } catch (CodecException e) {
      LOG.debug("Cache '{}' keeps a value by reference: {}", settings.name(), e.getMessage());
    }
    return new Entry<>(value, null, 0, lifetime);
  }

  private void warnOnce(String what, String why) {
    if (warnedOf.add(what)) {
      String fillers = settings.integration().filledBy();
      LOG.warn(
          "Cache '{}'{} {}. {}",
          settings.name(),
          fillers == null ? "" : ", filled by " + fillers + ",",
          what,
          why);
    }
  }

  private static boolean isSingleUse(Object value) {
    for (Class<?> type : SINGLE_USE) {
      if (type.isInstance(value)) {
        return true;
      }
    }
    return false;
  }

  private Entry<V> entry(V value, ByteBuffer bytes, Lifetime lifetime) {
    return new Entry<>(
        value, isShared(value) ? null : copierOf(value, bytes), bytes.remaining(), lifetime);
  }

  /** A value that cannot be copied by its fields is decoded for each caller. */
  private UnaryOperator<V> copierOf(V value, ByteBuffer bytes) {
    try {
      return values.copierOf(value, true);
    } catch (CodecException e) {
      return original -> decode(bytes);
    }
  }

  private boolean isShared(V value) {
    return settings.shareValues() || values.isImmutable(value);
  }

  private V decode(ByteBuffer bytes) {
    return values.decode(bytes.array(), bytes.arrayOffset(), bytes.remaining());
  }
}
