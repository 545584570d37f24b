package io.seawall;

import java.util.function.Function;

/**
 * Turns keys into bytes, for a key type whose fields do not name it or a key that depends on the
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

  /**
   * Whether the bytes may depend on the calling thread. A filter and a warm-up encode keys on
   * threads of their own, so they refuse such an encoder.
   */
  default boolean mayDependOnThread() {
    return true;
  }

  /** An encoder whose bytes depend on nothing but the key. */
  static <K> KeyEncoder<K> ofKeyAlone(Function<? super K, byte[]> encoding) {
    return new KeyEncoder<>() {
      @Override
      public byte[] encode(K key) {
        return encoding.apply(key);
      }

      @Override
      public boolean mayDependOnThread() {
        return false;
      }
    };
  }
}
