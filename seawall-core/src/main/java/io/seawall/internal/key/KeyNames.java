package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seawall.KeyEncoder;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.TenantKey;
import io.seawall.internal.reflect.Types;
import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.ValueSerializer;
import java.lang.reflect.Type;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cache's keys as text for people, and back. Both directions use a key's {@linkplain
 * KeyCodec#identity identity}: the key itself, or else its name in Redis.
 */
public final class KeyNames<K> {
  private static final Pattern DIGEST = Pattern.compile("#[0-9a-f]{64}");

  private static final Pattern WITH_TENANT = Pattern.compile("@([^:]*):(.*)", Pattern.DOTALL);
  private static final int MAX_ENCODED_BYTES = 1_024;

  /** The keys that are hashed without being encoded, and so cannot be found by their name alone. */
  private static final Map<Class<?>, Function<String, Object>> READERS =
      Map.of(
          Long.class, Long::valueOf,
          Integer.class, Integer::valueOf,
          UUID.class, UUID::fromString,
          String.class, text -> text);

  /** The classes that each tag of {@link KeyWriter} can stand for. */
  private static final Map<String, Class<?>> TAGS = tags();

  /**
   * A part of a list, set or record that does not start like a key, or bytes that were not text.
   */
  private static final Pattern MALFORMED =
      Pattern.compile(
          TAGS.keySet().stream()
              .map(Pattern::quote)
              .collect(Collectors.joining("|", "[(,](?!-?\\d|null|\\)|", ")|[\\p{Cc}\\uFFFD]")));

  private final Function<Object, CacheKey> nameOfIdentity;
  private final Function<KeyText, CacheKey> nameOfText;
  private final int prefixLength;
  private final Type keyType;
  private final boolean hasEncoder;
  private final boolean hasTenants;

  /** Null unless all keys are of one class that {@link #READERS} knows. */
  private final @Nullable Function<String, Object> plainReader;

  private volatile @Nullable ValueSerializer<K> codec;

  KeyNames(
      Function<Object, CacheKey> nameOfIdentity,
      Function<KeyText, CacheKey> nameOfText,
      int prefixLength,
      Type keyType,
      boolean hasEncoder,
      boolean hasTenants) {
    this.hasTenants = hasTenants;
    this.hasEncoder = hasEncoder;
    this.nameOfIdentity = nameOfIdentity;
    this.nameOfText = nameOfText;
    this.prefixLength = prefixLength;
    this.keyType = keyType;
    plainReader = hasEncoder ? null : READERS.get(Types.boxed(Types.raw(keyType)));
  }

  public String textOf(Object identity) {
    if (identity instanceof TenantKey key) {
      return "@" + URLEncoder.encode(key.tenant(), UTF_8) + ":" + textOf(key.identity());
    }
    byte[] name = nameOfIdentity.apply(identity).bytes();
    String stored = new String(name, prefixLength, name.length - prefixLength, UTF_8);
    return plainReader == null || DIGEST.matcher(stored).matches() ? stored : identity.toString();
  }

  /**
   * The keys that the text can stand for, the exact one first. A key of a class that cannot be read
   * from text comes as its name. Where keys may be of any class, 42 may also be an Integer or a
   * String.
   *
   * @throws IllegalArgumentException if the text cannot be a key of this cache
   */
  public List<Object> read(String text) {
    Matcher parts = WITH_TENANT.matcher(text);
    if (!hasTenants || !parts.matches()) {
      return readWithoutTenant(text);
    }
    String tenant = URLDecoder.decode(parts.group(1), UTF_8);
    Stream<Object> tenants =
        readWithoutTenant(parts.group(2)).stream().map(key -> new TenantKey(tenant, key));
    return (String.class.equals(keyType) ? Stream.concat(tenants, Stream.of(text)) : tenants)
        .toList();
  }

  private List<Object> readWithoutTenant(String text) {
    if (DIGEST.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "That is the digest of a long key. Give the key itself, or clear the cache.");
    }
    try {
      return plainReader != null ? List.of(plainReader.apply(text)) : readStored(text);
    } catch (IllegalArgumentException quotesTheKey) {
      throw new IllegalArgumentException(
          plainReader != null
              ? "The keys of this cache are of type "
                  + keyType.getTypeName()
                  + ", and that is not one."
              : "That is no key of this cache. Write it as it ends its name in Redis, such as 42, i:42, s:alice or list(1,s:red).");
    }
  }

  /**
   * Bytes from which another node can make the key, none if it cannot, or null if the text is
   * enough.
   */
  @SuppressWarnings("unchecked")
  public byte @Nullable [] formOf(Object identity) {
    if (identity instanceof TenantKey key) {
      return formOf(key.identity()) == null ? null : new byte[0];
    }
    if (identity instanceof CacheKey || READERS.containsKey(identity.getClass())) {
      return null;
    }
    try {
      byte[] encoded = codec().encode((K) identity);
      return encoded.length <= MAX_ENCODED_BYTES ? encoded : new byte[0];
    } catch (CodecException | IllegalArgumentException notAllowedForThisKeyType) {
      return new byte[0];
    }
  }

  /** Null if the key cannot be made here, as after a change of its class. */
  public @Nullable Object restore(String text, byte @Nullable [] encoded) {
    try {
      Object identity =
          encoded == null ? read(text).get(0) : codec().decode(encoded, 0, encoded.length);
      return textOf(identity).equals(text) ? identity : null;
    } catch (CodecException | IllegalArgumentException e) {
      return null;
    }
  }

  private List<Object> readStored(String text) {
    String tag = TAGS.keySet().stream().filter(text::startsWith).findAny().orElse(null);
    if (tag == null) {
      long number = Long.parseLong(text);
      List<Object> candidates = List.of(number, text, (int) number);
      require(mayHold(Long.class) && Long.toString(number).equals(text));
      return candidates.stream()
          .filter(key -> mayHold(key.getClass()) && key.toString().equals(text))
          .toList();
    }
    Class<?> type = requireNonNull(TAGS.get(tag));
    require(mayHold(type) && !MALFORMED.matcher(text).find());
    Function<String, Object> reader = READERS.get(type);
    if (reader != null) {
      return List.of(
          reader.apply(URLDecoder.decode(text.substring(tag.length()).replace("+", "%2B"), UTF_8)));
    }
    KeyText stored = new KeyText();
    stored.paste(text.getBytes(UTF_8));
    return List.of(nameOfText.apply(stored));
  }

  private boolean mayHold(Class<?> type) {
    Class<?> declared = hasEncoder ? KeyEncoder.class : Types.boxed(Types.raw(keyType));
    return hasEncoder == (type == KeyEncoder.class)
        && (declared.isAssignableFrom(type) || type.isAssignableFrom(declared));
  }

  private static void require(boolean readable) {
    if (!readable) {
      throw new IllegalArgumentException();
    }
  }

  private static Map<String, Class<?>> tags() {
    Map<String, Class<?>> tags =
        new HashMap<>(
            Map.of(
                "bytes:",
                byte[].class,
                "enum:",
                Enum.class,
                "record:",
                Record.class,
                "object:",
                Object.class,
                "list(",
                List.class,
                "set(",
                Set.class,
                "custom:",
                KeyEncoder.class));
    KeyScalar.BY_CLASS.forEach(
        (type, scalar) -> tags.merge(scalar.tag(), type, (one, other) -> Object.class));
    tags.remove("");
    return Map.copyOf(tags);
  }

  private ValueSerializer<K> codec() {
    ValueSerializer<K> made = codec;
    if (made == null) {
      made = new ValueSerializer<>(keyType);
      codec = made;
    }
    return made;
  }
}
