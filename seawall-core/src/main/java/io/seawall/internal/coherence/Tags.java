package io.seawall.internal.coherence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seawall.internal.entry.Sha256;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.key.KeySpace;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** A name in Redis. No namespace has a bare colon. */
  private static final Pattern OWN_NAME = Pattern.compile("(?s)[^:]*:#tag:(?:s:)?(.*)");

  private static final Pattern SCOPE = Pattern.compile("(\\d{0,9})/");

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
        : List.of(scoped(tag, tenant), "shared/" + bounded(tag));
  }

  /** The key of a tenant's entries in one cache, or in all for null. */
  public static String ofTenant(String tenant, @Nullable String cache) {
    return "tenant/" + tenant.length() + "/" + tenant + (cache == null ? "" : "/" + cache);
  }

  public static String ofAllTenants() {
    return "tenants";
  }

  /** Whether this name in Redis is that of a tag, or of a tenant's share. */
  public static boolean isOwnName(String name) {
    return OWN_NAME.matcher(name).matches();
  }

  /** The tag that has this name in Redis, or its digest if it is long. Null for any other name. */
  public static @Nullable String tagOf(String name) {
    Matcher own = OWN_NAME.matcher(name);
    if (!own.matches()) {
      return null;
    }
    String key =
        URLDecoder.decode(
            own.group(1).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    Matcher scope = SCOPE.matcher(key);
    if (!scope.lookingAt()) {
      return key.startsWith("#") ? key : null;
    }
    int tenant = scope.group(1).isEmpty() ? 0 : Integer.parseInt(scope.group(1)) + 1;
    return key.substring(Math.min(key.length(), scope.end() + tenant));
  }

  List<WriteTarget> ofEntry(String tag, @Nullable String tenant, boolean sharedByTenants) {
    return sharedByTenants
        ? List.of(target(scoped(tag, null)), target("shared/" + bounded(tag)))
        : List.of(target(scoped(tag, tenant)));
  }

  /** Every tagged entry depends on it, because too many writes of tags turn into a clear. */
  WriteTarget all() {
    return new WriteTarget(cacheId, SOURCE_LAG, null);
  }

  WriteTarget ofTenantsClear(String tenant, String cache) {
    return target(ofTenant(tenant, cache));
  }

  List<WriteTarget> ofTenantsEntry(String tenant, String cache) {
    return List.of(
        ofTenantsClear(tenant, cache), target(ofTenant(tenant, null)), target(ofAllTenants()));
  }

  private static String scoped(String tag, @Nullable String tenant) {
    return tenant == null
        ? "/" + bounded(tag)
        : tenant.length() + "/" + tenant + "/" + bounded(tag);
  }

  /** A tag may come from any row, so none is refused. */
  private static String bounded(String tag) {
    return requireNonNull(tag, "A tag must not be null").length() <= MAX_LENGTH
        ? tag
        : Sha256.hexOf(tag.getBytes(UTF_8));
  }

  private WriteTarget target(String key) {
    return new WriteTarget(cacheId, SOURCE_LAG, keys.encode(key));
  }
}
