package io.seawall.internal.coherence;

import static java.util.Objects.requireNonNull;

import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.key.KeySpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives tags their keys. A tag is a key in a cache without values, so its invalidation is an
 * ordinary write, with the same journal, retries, intents and transactions. A tenant's share of a
 * cache is a tag too.
 */
public final class Tags {
  public static final String CACHE = "#tag";

  /**
   * Makes a tag's tombstone stay for 10 s. Each cache applies its own lag to the time of the write.
   */
  public static final long SOURCE_LAG = 5_000;

  private static final int MAX_LENGTH = 1_000;

  private final KeyCodec<String> keys;
  private final long cacheId;

  public Tags(KeySpace keySpace) {
    keys = new KeyCodec<>(keySpace.own("tag:"), String.class, null);
    cacheId = keySpace.idOf(CACHE);
  }

  public KeyCodec<String> keys() {
    return keys;
  }

  /**
   * The keys that an invalidation of the tag writes. A tenant also reaches the caches that all
   * tenants share.
   */
  public static List<String> toInvalidate(String tag, @Nullable String tenant) {
    return tenant == null
        ? List.of(scoped(tag, null))
        : List.of(scoped(tag, tenant), "shared/" + tag);
  }

  /** The key of a tenant's entries in one cache, or in all for null. */
  public static String ofTenant(String tenant, @Nullable String cache) {
    return "tenant/" + tenant.length() + "/" + tenant + (cache == null ? "" : "/" + cache);
  }

  public static String ofAllTenants() {
    return "tenants";
  }

  List<WriteTarget> ofEntry(String tag, @Nullable String tenant, boolean sharedByTenants) {
    return sharedByTenants
        ? List.of(target(scoped(tag, null)), target("shared/" + tag))
        : List.of(target(scoped(tag, tenant)));
  }

  List<WriteTarget> ofTenantsEntry(String tenant, String cache) {
    return List.of(
        target(ofTenant(tenant, cache)), target(ofTenant(tenant, null)), target(ofAllTenants()));
  }

  private static String scoped(String tag, @Nullable String tenant) {
    if (requireNonNull(tag, "A tag must not be null").isEmpty() || tag.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "A tag must have 1 to " + MAX_LENGTH + " characters, not " + tag.length());
    }
    return tenant == null ? "/" + tag : tenant.length() + "/" + tenant + "/" + tag;
  }

  private WriteTarget target(String key) {
    return new WriteTarget(cacheId, SOURCE_LAG, keys.encode(key));
  }
}
