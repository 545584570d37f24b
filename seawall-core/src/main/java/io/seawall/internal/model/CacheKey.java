package io.seawall.internal.model;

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

  /** Takes ownership of the array. */
  public CacheKey(byte[] bytes) {
    this(bytes, HASH.hashBytesToLong(bytes));
  }

  /** Equal bytes must always come with the same fingerprint. */
  public CacheKey(byte[] bytes, long fingerprint) {
    this.bytes = bytes;
    this.fingerprint = fingerprint;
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
