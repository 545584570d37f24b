package io.seawall;

/**
 * Turns keys into bytes, for a key type that Seawall does not know or a key that depends on the
 * caller. It is called on the caller's thread for every read and write, so it may read thread state
 * such as the current tenant.
 *
 * @param <K> the type of the keys
 */
@FunctionalInterface
public interface KeyEncoder<K> {
  /**
   * Returns at most 64 KiB. Two keys share an entry exactly when their bytes are the same, so the
   * bytes must not vary between JVMs or releases.
   */
  byte[] encode(K key);
}
