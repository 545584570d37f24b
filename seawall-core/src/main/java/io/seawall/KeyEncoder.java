package io.seawall;

import java.util.function.Function;

/**
 * Turns keys into bytes, for a key type whose fields do not name it or a key that depends on the
 * caller. It is called on the caller's thread for every read and write, so it may read thread state
 * such as the current tenant.
 *
 * <p>A cache refuses to load on a thread where the key encodes differently.
 *
 * <p>Without an encoder:
 *
 * <ul>
 *   <li>A key is read as the call begins, so a later change to it does no harm.
 *   <li>A class with {@code equals} goes by the fields that it compares, transient ones too, and
 *       ignores case, outer spaces or a decimal's scale where it does. An inherited field that
 *       {@code toString} shows counts even if {@code equals} omits it, as Lombok's does by default.
 *   <li>A class with {@code toString} alone goes by its fields, except transient ones that the text
 *       does not show. Its {@code toString} is called once more on another thread, to find a
 *       thread-local tenant. A static field or a clock in the text is not found, nor a tenant in
 *       the text of a class with {@code equals}.
 *   <li>A write clears the cache if the key still equals a copy with a list reordered or a field
 *       slightly changed; if it has {@code toString} alone, whose text omits a field that is set;
 *       if it has inaccessible fields and {@code equals} or {@code toString}; or if the node has
 *       met two equal keys of its class with different names.
 *   <li>A key that contains itself is refused.
 * </ul>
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
