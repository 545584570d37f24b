package io.seawall.internal.store;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.EncodedEntry.Cacheability;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.HeapSize;
import io.seawall.internal.value.ValueSerializer;
import java.io.InputStream;
import java.io.Reader;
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
public final class EntryCodec<V> {
  private static final Logger LOG = LoggerFactory.getLogger(EntryCodec.class);

  private static final List<Class<?>> SINGLE_USE =
      List.of(BaseStream.class, Iterator.class, Enumeration.class, InputStream.class, Reader.class);

  /** Sharing a load's result takes two copies more than its callers need. */
  private static final long MAX_COPY_BYTES = Runtime.getRuntime().maxMemory() / 16;

  private final CacheSettings<?, V> settings;
  private final ValueSerializer<V> values;
  private final CacheListener listener;
  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

  public EntryCodec(
      CacheSettings<?, V> settings, ValueSerializer<V> values, CacheListener listener) {
    this.settings = settings;
    this.values = values;
    this.listener = listener;
  }

  /** The entry holds the value decoded again, so a load gives exactly what a Redis hit would. */
  public EncodedEntry<V> encode(KeyRef<?> key, @Nullable V value, Lifetime lifetime) {
    return encode(key, value, lifetime, false);
  }

  /**
   * With {@code seldomRead}, no time goes into finding the fastest way to copy the value: each
   * caller decodes it.
   */
  public EncodedEntry<V> encode(
      KeyRef<?> key, @Nullable V value, Lifetime lifetime, boolean seldomRead) {
    EncodedEntry<V> result = encode(value, lifetime, seldomRead && !key.name().isLocal());
    boolean tooLarge = !result.allows(Cacheability.LOCAL_TIER) && !isSingleUse(value);
    listener.onValue(
        key.identity(), tooLarge ? ValueSerializer.MAX_BYTES + 1 : result.entry().size());
    if (!key.name().isLocal() || !result.allows(Cacheability.EVERYWHERE)) {
      return result;
    }
    warnOnce(
        "keeps an entry on this node only",
        "A part of its key has no equals method, or no content that another node could compare.");
    return new EncodedEntry<>(
        result.entry().asLocalOnly(), result.bytes(), Cacheability.LOCAL_TIER);
  }

  private EncodedEntry<V> encode(@Nullable V value, Lifetime lifetime, boolean seldomRead) {
    if (value == null) {
      return new EncodedEntry<>(Entry.absent(lifetime), null, Cacheability.EVERYWHERE);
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
      ByteBuffer bytes = ByteBuffer.wrap(encoded.bytes());
      Entry<V> entry =
          seldomRead && !settings.shareValues()
              ? new Entry<>(encoded.decoded(), own -> decode(bytes), bytes.remaining(), lifetime)
              : entry(encoded.decoded(), bytes, lifetime);
      return new EncodedEntry<>(entry, encoded.bytes(), Cacheability.EVERYWHERE);
    } catch (CodecException e) {
      String why = String.valueOf(e.getMessage());
      if (e.tooLarge() && !isShared(value) && HeapSize.of(value, MAX_COPY_BYTES) > MAX_COPY_BYTES) {
        return unencoded(new Entry<>(value, null, 0, lifetime), Cacheability.OWNER, why);
      }
      Cacheability cacheability = e.tooLarge() ? Cacheability.FOLLOWERS : Cacheability.LOCAL_TIER;
      return unencoded(copyOrReference(value, lifetime), cacheability, why);
    }
  }

  /** Null if the value does not decode. With {@code forOneCaller} the value will not be copied. */
  public @Nullable Entry<V> decode(StoredValue stored, Lifetime lifetime, boolean forOneCaller) {
    if (stored.absent()) {
      return Entry.absent(lifetime);
    }
    ByteBuffer bytes = stored.unpack();
    if (bytes == null) {
      listener.on(Event.UNREADABLE_ENTRY);
      return null;
    }
    try {
      return forOneCaller
          ? new Entry<>(decode(bytes), null, bytes.remaining(), lifetime)
          : entry(decode(bytes), bytes, lifetime);
    } catch (CodecException e) {
      listener.on(Event.UNREADABLE_ENTRY);
      LOG.debug("Cache '{}' cannot read an entry: {}", settings.name(), e.getMessage());
      return null;
    }
  }

  private EncodedEntry<V> unencoded(Entry<V> entry, Cacheability cacheability, String why) {
    listener.on(Event.UNSTORABLE_VALUE);
    warnOnce(
        cacheability == Cacheability.LOCAL_TIER
            ? "keeps a value on this node only"
            : "cannot keep a value",
        why);
    return new EncodedEntry<>(entry.asLocalOnly(), null, cacheability);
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

  private static boolean isSingleUse(@Nullable Object value) {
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
