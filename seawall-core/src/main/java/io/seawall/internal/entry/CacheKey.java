package io.seawall.internal.entry;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A key of one cache, encoded once as it enters and used by every layer. Its bytes are its whole
 * name in Redis.
 */
public final class CacheKey {
  private static final Hasher64 HASH = Hashing.komihash5_0();

  private final byte[] bytes;
  private final long fingerprint;
  private final boolean local;
  private final boolean canonical;

  /** Takes ownership of the array. */
  public CacheKey(byte[] bytes) {
    this(bytes, false, true);
  }

  /** See {@link #isLocal} and {@link #isCanonical}. */
  public CacheKey(byte[] bytes, boolean local, boolean canonical) {
    this(bytes, HASH.hashBytesToLong(bytes), local, canonical);
  }

  /** Equal bytes must always come with the same fingerprint. */
  public CacheKey(byte[] bytes, long fingerprint) {
    this(bytes, fingerprint, false, true);
  }

  public CacheKey(byte[] bytes, long fingerprint, boolean local, boolean canonical) {
    this.bytes = bytes;
    this.fingerprint = fingerprint;
    this.local = local;
    this.canonical = canonical;
  }

  /** Whether the name means something only on this node, so that its entry stays out of Redis. */
  public boolean isLocal() {
    return local;
  }

  /** False if an equal key may have another name, here or on another node. */
  public boolean isCanonical() {
    return canonical;
  }

  /** The name in Redis. The caller must not change the array. */
  public byte[] bytes() {
    return bytes;
  }

  /** A hash that is the same in every JVM and release. Entries and log records carry it. */
  public long fingerprint() {
    return fingerprint;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CacheKey key
        && fingerprint == key.fingerprint
        && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return (int) fingerprint;
  }
}
