package io.seawall.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seawall.internal.model.CacheKey;
import java.lang.reflect.Type;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One cache's keys as text for people, and back. Both ways go by a key's {@linkplain Keys#identity
 * identity}: the key itself, or else its name in Redis.
 */
public final class KeyNames<K> {
  private static final Pattern DIGEST = Pattern.compile("#[0-9a-f]{64}");
  private static final Pattern TAGGED = Pattern.compile("[a-z]+(:\\P{Cc}*|\\(\\P{Cc}*\\))");
  private static final int LONGEST_FORM = 1_024;

  /** The keys that are hashed without being encoded, and so cannot be found by their name alone. */
  private static final Map<Class<?>, Function<String, Object>> READERS =
      Map.of(
          Long.class, Long::valueOf,
          Integer.class, Integer::valueOf,
          UUID.class, UUID::fromString,
          String.class, text -> text);

  private final Keys<K> keys;
  private final int prefixLength;
  private final Type keyType;
  private final boolean hasEncoder;

  /** Null unless all keys are of one class that {@link #READERS} knows. */
  private final @Nullable Function<String, Object> plainReader;

  private volatile @Nullable Values<K> codec;

  KeyNames(Keys<K> keys, int prefixLength, Type keyType, boolean hasEncoder) {
    this.hasEncoder = hasEncoder;
    this.keys = keys;
    this.prefixLength = prefixLength;
    this.keyType = keyType;
    plainReader = hasEncoder ? null : READERS.get(Types.boxed(Types.raw(keyType)));
  }

  public String textOf(Object identity) {
    byte[] name = nameOf(identity).bytes();
    String stored = new String(name, prefixLength, name.length - prefixLength, UTF_8);
    return plainReader == null || DIGEST.matcher(stored).matches() ? stored : identity.toString();
  }

  @SuppressWarnings("unchecked")
  public CacheKey nameOf(Object identity) {
    return identity instanceof CacheKey name ? name : keys.encode((K) identity);
  }

  /**
   * The key that the text stands for, or its name if it is of a class that cannot be read from
   * text.
   *
   * @throws IllegalArgumentException if the text cannot be a key of this cache
   */
  public Object read(String text) {
    if (DIGEST.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "That is the digest of a long key. Give the key itself, or clear the cache.");
    }
    try {
      return plainReader != null ? plainReader.apply(text) : readStored(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          plainReader != null
              ? "The keys of this cache are of type "
                  + keyType.getTypeName()
                  + ", and that is not one."
              : "Write the key as it ends its name in Redis, such as 42, i:42, s:alice or list(1,s:red).",
          e);
    }
  }

  /** Bytes from which another node can make a key that {@link #read} cannot; else null. */
  @SuppressWarnings("unchecked")
  public byte @Nullable [] formOf(Object identity) {
    if (identity instanceof CacheKey || READERS.containsKey(identity.getClass())) {
      return null;
    }
    try {
      byte[] form = codec().encode((K) identity);
      return form.length <= LONGEST_FORM ? form : null;
    } catch (CodecException | IllegalArgumentException notAllowedForThisKeyType) {
      return null;
    }
  }

  /** Null if the key cannot be made here, as after a change of its class. */
  public @Nullable Object restore(String text, byte @Nullable [] form) {
    try {
      Object identity = form == null ? read(text) : codec().decode(form, 0, form.length);
      return textOf(identity).equals(text) ? identity : null;
    } catch (CodecException | IllegalArgumentException e) {
      return null;
    }
  }

  private Object readStored(String text) {
    if (!TAGGED.matcher(text).matches()) {
      return ownKey(Long.valueOf(text));
    }
    for (var reader : READERS.entrySet()) {
      String tag = requireNonNull(KeyScalar.BY_CLASS.get(reader.getKey())).tag();
      if (!tag.isEmpty() && text.startsWith(tag)) {
        String escaped = text.substring(tag.length()).replace("+", "%2B");
        return ownKey(reader.getValue().apply(URLDecoder.decode(escaped, UTF_8)));
      }
    }
    KeyText stored = new KeyText();
    stored.paste(text.getBytes(UTF_8));
    return keys.named(stored);
  }

  private Object ownKey(Object key) {
    if (hasEncoder || !Types.boxed(Types.raw(keyType)).isInstance(key)) {
      throw new IllegalArgumentException("This cache has no such keys");
    }
    return key;
  }

  private Values<K> codec() {
    Values<K> made = codec;
    if (made == null) {
      made = new Values<>(keyType, null, List.of());
      codec = made;
    }
    return made;
  }
}
