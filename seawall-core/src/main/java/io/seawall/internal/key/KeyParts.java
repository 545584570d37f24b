package io.seawall.internal.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What tells a key from others, for a key that is no scalar, list or set. Unequal keys never have
 * the same kind and parts.
 *
 * @param kind what the key was, usually its class
 * @param parts keys in their turn
 * @param canonical whether all equal keys have these parts too. If not, a write of the key has to
 *     clear its cache, because it cannot name the others.
 */
public record KeyParts(String kind, List<@Nullable Object> parts, boolean canonical) {
  static KeyParts of(String kind, @Nullable Object... parts) {
    return new KeyParts(kind, Arrays.asList(parts), true);
  }
}
