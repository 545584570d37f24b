package io.seawall.internal.load;

import io.seawall.Origin;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.store.ReadResult;
import org.jspecify.annotations.Nullable;

/**
 * One key of a read, and what is known of it so far. Each step of the read path takes one and
 * returns the next.
 *
 * @param missed whether both tiers have missed, even if a later attempt finds the value there
 * @param version from {@link Coherence#versionOf}, taken before the store was read
 * @param stored the store's answer
 * @param staleValue may be used only if the source is unavailable
 * @param result null while the read is pending
 */
public record KeyRead<K, V>(
    KeyRef<K> key,
    Access access,
    boolean missed,
    long version,
    ReadResult stored,
    @Nullable Found<V> staleValue,
    @Nullable Result<V> result) {

  /** What the read may share with other callers. */
  public enum Access {
    SHARED,
    /**
     * It holds a connection and has waited long enough for another load, so it loads for itself.
     */
    WAIT_EXPIRED,
    /** It skips both tiers: its transaction has written the key, or the cache is bypassed. */
    SOURCE_ONLY
  }

  public static <K, V> KeyRead<K, V> of(KeyRef<K> key) {
    return new KeyRead<>(key, Access.SHARED, false, 0, ReadResult.UNREACHED, null, null);
  }

  public boolean isPending() {
    return result == null;
  }

  /** The stale value, if it may still be served at this time. */
  public @Nullable Found<V> staleValueAt(long now) {
    return staleValue != null
            && !staleValue.entry().absent()
            && now < staleValue.entry().lifetime().keepUntil()
        ? staleValue
        : null;
  }

  public boolean isSourceOnly() {
    return access == Access.SOURCE_ONLY;
  }

  /** The start of an attempt. What an earlier attempt found no longer counts. */
  public KeyRead<K, V> startingAt(long newVersion) {
    return new KeyRead<>(key, access, missed, newVersion, ReadResult.UNREACHED, null, null);
  }

  public KeyRead<K, V> with(Access newAccess) {
    return new KeyRead<>(key, newAccess, missed, version, stored, staleValue, result);
  }

  public KeyRead<K, V> with(ReadResult answer) {
    return new KeyRead<>(key, access, missed, version, answer, staleValue, result);
  }

  public KeyRead<K, V> withResult(@Nullable Result<V> newResult) {
    return new KeyRead<>(key, access, missed, version, stored, staleValue, newResult);
  }

  public KeyRead<K, V> withStaleValue(Entry<V> entry, Origin origin) {
    return new KeyRead<>(
        key, access, missed, version, stored, new Found<>(entry, origin, true), result);
  }

  KeyRead<K, V> asMissed() {
    return new KeyRead<>(key, access, true, version, stored, staleValue, result);
  }
}
