package io.seawall.internal.engine;

import io.seawall.internal.codec.CodecException;
import io.seawall.internal.codec.Values;
import io.seawall.internal.model.CacheSettings;
import io.seawall.internal.model.Entry;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.monitor.Counters;
import io.seawall.internal.remote.Slot;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns values into entries that no caller can change, and entries back into values. */
final class Packer<V> {
  private static final Logger LOG = LoggerFactory.getLogger(Packer.class);

  /** Where a value may go. */
  enum Reach {
    EVERYWHERE,
    /** It cannot be encoded. */
    LOCAL_TIER,
    /** It is too large to keep. */
    PASSENGERS,
    /** It cannot even be copied, so nobody else may see it. */
    OWNER
  }

  /** An entry, and its encoded value unless it is absent or cannot go to Redis. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Packed<V>(Entry<V> entry, byte @Nullable [] bytes, Reach reach) {
    /** The encoded size, as far as it is known. */
    int size() {
      return reach == Reach.PASSENGERS ? Values.MAX_BYTES + 1 : entry.size();
    }

    boolean reaches(Reach place) {
      return reach.compareTo(place) <= 0;
    }
  }

  private final CacheSettings<?, V> settings;
  private final Values<V> values;
  private final Counters counters;
  private final AtomicBoolean warned = new AtomicBoolean();

  Packer(CacheSettings<?, V> settings, Values<V> values, Counters counters) {
    this.settings = settings;
    this.values = values;
    this.counters = counters;
  }

  /** What is kept is the value decoded again, so a load gives just what a Redis hit would. */
  Packed<V> pack(@Nullable V value, Lifetime lifetime) {
    if (value == null) {
      return new Packed<>(Entry.absent(lifetime), null, Reach.EVERYWHERE);
    }
    try {
      byte[] bytes = values.encode(value);
      return new Packed<>(entry(ByteBuffer.wrap(bytes), lifetime), bytes, Reach.EVERYWHERE);
    } catch (CodecException e) {
      counters.unstorableValues.increment();
      if (!warned.getAndSet(true)) {
        LOG.warn("Cache '{}' cannot store a value: {}", settings.name(), e.getMessage());
      }
      return unencoded(value, lifetime, e.tooLarge() ? Reach.PASSENGERS : Reach.LOCAL_TIER);
    }
  }

  /** Null if the slot does not decode. With {@code forOneCaller} the value will not be copied. */
  @Nullable Entry<V> unpack(Slot slot, Lifetime lifetime, boolean forOneCaller) {
    if (slot.absent()) {
      return Entry.absent(lifetime);
    }
    ByteBuffer bytes = slot.value();
    try {
      return forOneCaller
          ? new Entry<>(decode(bytes), null, bytes.remaining(), lifetime)
          : entry(bytes, lifetime);
    } catch (CodecException e) {
      counters.unreadableEntries.increment();
      LOG.debug("Cache '{}' cannot read an entry: {}", settings.name(), e.getMessage());
      return null;
    }
  }

  private Packed<V> unencoded(V value, Lifetime lifetime, Reach reach) {
    if (isShared(value)) {
      return new Packed<>(new Entry<>(value, null, 0, lifetime), null, reach);
    }
    try {
      V own = values.copy(value);
      return new Packed<>(new Entry<>(own, values.copierOf(own), 0, lifetime), null, reach);
    } catch (CodecException e) {
      return new Packed<>(new Entry<>(value, null, 0, lifetime), null, Reach.OWNER);
    }
  }

  private Entry<V> entry(ByteBuffer bytes, Lifetime lifetime) {
    V value = decode(bytes);
    return new Entry<>(
        value, isShared(value) ? null : copierOf(value, bytes), bytes.remaining(), lifetime);
  }

  /** A user's codec can make values that cannot be copied. Those are decoded for each caller. */
  private UnaryOperator<V> copierOf(V value, ByteBuffer bytes) {
    try {
      return values.copierOf(value);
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
