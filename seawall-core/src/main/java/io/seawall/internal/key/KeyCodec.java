package io.seawall.internal.key;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.KeyEncoder;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Sha256;
import io.seawall.internal.entry.TenantKey;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the keys of one cache into their names in Redis. Thread-safe. */
public final class KeyCodec<K> {
  private static final int MAX_PLAIN_BYTES = 256;
  private static final int TENANT_MARKERS = 5;
  private static final boolean[] IN_TENANT = KeyText.escaping(":#");

  private final byte[] prefix;
  private final @Nullable KeyEncoder<? super K> encoder;
  private final int limit;
  private final boolean ownIdentity;
  private final Hasher64 hasher;
  private final KeyNames<K> names;
  private final @Nullable Tenants tenants;

  /** Takes keys of up to 64 KiB. */
  public KeyCodec(byte[] prefix, Type keyType, @Nullable KeyEncoder<? super K> encoder) {
    this(prefix, keyType, encoder, false, null);
  }

  /** With {@code large}, takes keys of up to 8 MiB. */
  public KeyCodec(
      byte[] prefix,
      Type keyType,
      @Nullable KeyEncoder<? super K> encoder,
      boolean large,
      @Nullable Tenants tenants) {
    this.tenants = tenants;
    this.limit = large ? KeyText.MAX_LIMIT : KeyText.DEFAULT_LIMIT;
    this.prefix = prefix.clone();
    this.encoder = encoder;
    this.hasher = Hashing.komihash5_0(new CacheKey(this.prefix).fingerprint());
    this.ownIdentity = encoder == null && KeyIdentity.isIdentityForAll(Types.raw(keyType));
    this.names =
        new KeyNames<>(
            this::nameOf, this::named, prefix.length, keyType, encoder != null, tenants != null);
  }

  /**
   * The parts by which a key is encoded, unless it is a scalar or a plain list or set.
   *
   * @param depth how deeply the key is nested in another key
   */
  public static KeyParts partsOf(Object key, int depth) {
    return KeyWriter.SPLITTER.split(key, depth);
  }

  /** False for a collection or map in which a field beside the items is a part of the key. */
  public static boolean isNamedByItems(Object container) {
    return ContainerKeys.isNamedByItems(container);
  }

  /**
   * The prefix and the key's text, or {@code #} and its SHA-256 when the text is over 256 bytes. No
   * text starts with {@code #}.
   *
   * @throws IllegalArgumentException if the key is too large or nested too deeply
   */
  public CacheKey encode(K key) {
    requireNonNull(key, "A key must not be null");
    KeyText text =
        encoder == null
            ? KeyWriter.of(key, limit)
            : KeyWriter.ofCustom(requireNonNull(encoder.encode(key), "The KeyEncoder gave null"));
    byte[] name = bytesOf(text);
    return hashesDirectly(key)
        ? new CacheKey(name, directHash(key))
        : new CacheKey(name, text.local, text.canonical);
  }

  /** The key that the local tier uses: itself where that is safe, and else its encoding. */
  public Object identity(K key) {
    Object identity = isOwnIdentity(key) ? key : encode(key);
    String tenant = tenant();
    return tenant == null ? identity : new TenantKey(tenant, identity);
  }

  /** Whether {@link #identity} gives back every key as it is. */
  public boolean areIdentities() {
    return ownIdentity && tenants == null;
  }

  /** The calling thread's tenant, if this cache has tenants. */
  public @Nullable String tenant() {
    return tenants == null ? null : tenants.current().get();
  }

  /**
   * Whether a scan in the background has seen the tenant's keys. Each scan adds some fingerprints
   * for each tenant that it lists, enough that a Bloom filter is wrong about all of them less than
   * once in a billion.
   */
  public boolean wasScanned(@Nullable String tenant, LongPredicate isMissing) {
    if (tenants == null || (tenant == null && tenants.all() == null)) {
      return true;
    }
    for (int marker = 0; tenant != null && marker < TENANT_MARKERS; marker++) {
      if (isMissing.test(withTenant(tenant, marker))) {
        return false;
      }
    }
    return tenant != null && tenants.all() != null;
  }

  /** Runs the task as each tenant that a scan sees. */
  public void forEachTenant(Runnable task) {
    if (tenants == null) {
      task.run();
    } else {
      tenants.forEach(task);
    }
  }

  /** The fingerprints of each tenant's keys. One tenant's are in memory at a time. */
  public LongStream scan(Supplier<Stream<K>> allKeys) {
    if (tenants == null || tenants.all() == null) {
      return allKeys.get().mapToLong(this::fingerprint);
    }
    return tenants.all().get().stream()
        .flatMapToLong(
            tenant -> {
              LongStream.Builder found = LongStream.builder();
              LongStream.range(0, TENANT_MARKERS)
                  .forEach(marker -> found.add(withTenant(tenant, marker)));
              requireNonNull(requireNonNull(tenants).runner())
                  .accept(
                      tenant,
                      () -> {
                        try (Stream<K> keys = allKeys.get()) {
                          keys.forEachOrdered(key -> found.add(fingerprint(key)));
                        }
                      });
              return found.build();
            });
  }

  /** Whether the caller has a tenant that no other thread can be given. */
  public boolean isBoundToThread() {
    return tenants != null && tenants.runner() == null && tenant() != null;
  }

  /** Runs the task, with the key's tenant if this thread has another and can be given it. */
  public void runAsTenantOf(KeyRef<K> key, Runnable task) {
    String tenant = key.tenant();
    if (tenant != null && tenants != null && tenants.runner() != null && !tenant.equals(tenant())) {
      tenants.runner().accept(tenant, task);
    } else {
      task.run();
    }
  }

  /** What {@link #encode} gives for the key that has this identity. */
  @SuppressWarnings("unchecked")
  public CacheKey nameOf(Object identity) {
    if (identity instanceof TenantKey key) {
      return withTenant(key.tenant(), nameOf(key.identity()));
    }
    return identity instanceof CacheKey name ? name : encode((K) identity);
  }

  public KeyRef<K> refOf(K key) {
    Object identity = identity(Objects.requireNonNull(key, "A key must not be null"));
    return new KeyRef<>(key, nameOf(identity), identity);
  }

  /** For a peek or an invalidation. They never use the caller's key, so its identity will do. */
  @SuppressWarnings("unchecked")
  public KeyRef<K> refOfIdentity(Object identity) {
    return new KeyRef<>((K) identity, nameOf(identity), identity);
  }

  /** Whether the key has the same name on this thread, which may have another tenant, or none. */
  public boolean encodesAlike(KeyRef<K> key) {
    try {
      return refOf(key.key()).name().equals(key.name());
    } catch (RuntimeException noTenant) {
      return false;
    }
  }

  public KeyNames<K> names() {
    return names;
  }

  /**
   * The fingerprint of {@link #encode}'s result. The commonest keys get it without being encoded.
   */
  public long fingerprint(K key) {
    long own = hashesDirectly(key) ? directHash(key) : encode(key).fingerprint();
    String tenant = tenant();
    return tenant == null ? own : withTenant(tenant, own);
  }

  /** Whether every equal key has the same fingerprint, on every node. */
  public boolean hasOneFingerprint(K key) {
    if (encoder != null || isOwnIdentity(key)) {
      return true;
    }
    CacheKey name = encode(key);
    return name.isCanonical() && !name.isLocal();
  }

  /** {@code <prefix>@<tenant>:<key>}. No key's text starts with {@code @}. */
  private CacheKey withTenant(String tenant, CacheKey name) {
    KeyText text = new KeyText().plain("@").escaped(tenant, IN_TENANT).plain(":");
    text.paste(Arrays.copyOfRange(name.bytes(), prefix.length, name.bytes().length));
    return new CacheKey(
        text.toBytesAfter(prefix),
        withTenant(tenant, name.fingerprint()),
        name.isLocal(),
        name.isCanonical());
  }

  private long withTenant(String tenant, long fingerprint) {
    return hasher.hashLongLongLongToLong(hasher.hashCharsToLong(tenant), fingerprint, 0);
  }

  /**
   * Whether the key is deeply immutable and equal to another exactly when their encodings are, so
   * that it can be looked up without being encoded. Equal keys get the same answer.
   */
  boolean isOwnIdentity(K key) {
    return ownIdentity || (encoder == null && KeyIdentity.isIdentity(key));
  }

  /** For the text of a key that does not hash directly. */
  private CacheKey named(KeyText text) {
    return new CacheKey(bytesOf(text));
  }

  private byte[] bytesOf(KeyText text) {
    KeyText fitting =
        text.length() > MAX_PLAIN_BYTES
            ? new KeyText().tag("#").tag(Sha256.hexOf(text.toBytes()))
            : text;
    return fitting.toBytesAfter(prefix);
  }

  private boolean hashesDirectly(K key) {
    return encoder == null
        && (key instanceof Long
            || key instanceof String
            || key instanceof Integer
            || key instanceof UUID);
  }

  /** The constant that is added separates keys of different types that have the same bytes. */
  private long directHash(K key) {
    if (key instanceof Long number) {
      return hasher.hashLongLongToLong(number, 0);
    }
    if (key instanceof String text) {
      return hasher.hashCharsToLong(text) + 1;
    }
    if (key instanceof UUID id) {
      return hasher.hashLongLongToLong(id.getMostSignificantBits(), id.getLeastSignificantBits())
          + 2;
    }
    return hasher.hashLongLongToLong((Integer) key, 0) + 3;
  }
}
