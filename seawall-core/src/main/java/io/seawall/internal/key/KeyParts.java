package io.seawall.internal.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts that identify a key that is not a scalar, list or set. Unequal keys never have the same
 * kind and parts.
 *
 * @param kind what the key was, usually its class
 * @param parts each encoded as a key itself
 * @param canonical whether all equal keys have these parts too. If not, a write of the key has to
 *     clear its cache, because it cannot name the others.
 */
public record KeyParts(String kind, List<@Nullable Object> parts, boolean canonical) {
  static KeyParts of(String kind, @Nullable Object... parts) {
    return new KeyParts(kind, Arrays.asList(parts), true);
  }

  KeyParts withCanonical(boolean other) {
    return other == canonical ? this : new KeyParts(kind, parts, other);
  }
}
