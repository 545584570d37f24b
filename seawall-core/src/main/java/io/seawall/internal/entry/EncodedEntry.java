package io.seawall.internal.entry;

import org.jspecify.annotations.Nullable;

/**
 * A new entry, ready to be stored.
 *
 * @param bytes the encoded value; null if it is absent or cannot be encoded
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedEntry<V>(Entry<V> entry, byte @Nullable [] bytes, Cacheability cacheability) {

  /** Who may have the value, from the widest to the narrowest. */
  public enum Cacheability {
    EVERYWHERE,
    /** It cannot be encoded, or its key is local. */
    LOCAL_TIER,
    /** It is too large to keep, so only the callers who wait for its load get it. */
    FOLLOWERS,
    /** It can be read only once, as a stream can, or is too large to copy. One caller gets it. */
    OWNER
  }

  public EncodedEntry<V> with(Entry<V> other) {
    return new EncodedEntry<>(other, bytes, cacheability);
  }

  /** The same entry, for no more than that place. */
  public EncodedEntry<V> limitedTo(Cacheability place) {
    return allows(place) ? new EncodedEntry<>(entry, bytes, place) : this;
  }

  public boolean allows(Cacheability place) {
    return cacheability.compareTo(place) <= 0;
  }
}
