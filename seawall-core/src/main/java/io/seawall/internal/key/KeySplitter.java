package io.seawall.internal.key;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits a key that is not a scalar, list or set into its {@link KeyParts}. */
final class KeySplitter {
  /**
   * An object without {@code equals} may be a service, so its fields are followed only to this
   * depth.
   */
  private static final int MAX_CONTENT_DEPTH = 2;

  private final EqualKeys equalKeys;
  private final TextKeys textKeys;

  KeySplitter(EqualKeys equalKeys) {
    this.equalKeys = equalKeys;
    textKeys = new TextKeys(equalKeys);
  }

  /**
   * Takes a key apart.
   *
   * @param depth how deeply the key is nested in another key
   */
  KeyParts split(Object key, int depth) {
    Class<?> type = key.getClass();
    if (type.isArray()) {
      int length = Array.getLength(key);
      KeyText.checkSize(length, KeyText.MAX_LIMIT);
      return KeyParts.of(
          "array", IntStream.range(0, length).mapToObj(i -> Array.get(key, i)).toArray());
    } else if (key instanceof Map<?, ?> map && ContainerKeys.isNamedByItems(map)) {
      return KeyParts.of("map", ContainerKeys.entriesOf(map));
    } else if (key instanceof Map.Entry<?, ?> entry && Types.isJdk(type)) {
      return KeyParts.of("entry", entry.getKey(), entry.getValue());
    }
    ClassFields fields = ClassFields.of(type);
    KeyParts parts = Types.isJdk(type) ? JdkKeys.partsOf(key) : null;
    boolean readable =
        !fields.hasClosedState() || (ContainerKeys.isContainer(key) && Types.hasOwnEquals(type));
    if (parts == null && !Types.isJdk(type) && fields.accessible() && readable) {
      parts = ofFields(key, depth);
    }
    return parts != null ? parts : ofOpaque(key);
  }

  /** Its components in their order, whatever interfaces it has. */
  KeyParts splitRecord(Object key) {
    KeyParts parts = KeyFields.of(key.getClass()).partsOf(key, equalKeys);
    return parts != null ? parts : ofOpaque(key);
  }

  private @Nullable KeyParts ofFields(Object key, int depth) {
    Class<?> type = key.getClass();
    if (Types.hasOwnEquals(type)) {
      KeyParts parts = type.isHidden() ? null : KeyFields.of(type).partsOf(key, equalKeys);
      return parts == null ? null : KeyCopier.of(type).sortedByName(parts);
    } else if (Types.hasOwnToString(type)) {
      return type.isHidden() ? null : textKeys.partsOf(key);
    }
    // Equal to itself alone, but its owner may change it between two calls.
    List<@Nullable Object> parts = new ArrayList<>(List.of(LocalId.of(key)));
    if (depth <= MAX_CONTENT_DEPTH) {
      parts.addAll(Arrays.asList(ClassFields.read(ClassFields.of(type).all(), key)));
    }
    return new KeyParts("instance", parts, true);
  }

  /** Another node may have a key that is equal to this one, or that prints alike. */
  private static KeyParts ofOpaque(Object key) {
    Class<?> type = key.getClass();
    boolean comparable = Types.hasOwnEquals(type) || Types.hasOwnToString(type);
    // The text shows a change of the object since it got its number.
    String text = Types.hasOwnEquals(type) || !comparable ? null : key.toString();
    return new KeyParts("instance", Arrays.asList(LocalId.of(key), text), !comparable);
  }
}
