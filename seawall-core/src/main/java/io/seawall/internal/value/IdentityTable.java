package io.seawall.internal.value;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects visited during one copy, each with its copy. Most values have few, and scanning those
 * is several times faster than Kryo's identity map.
 */
final class IdentityTable {
  private static final int SCANNED = 16;

  /** Originals at even indexes, each followed by its copy. */
  private @Nullable Object[] pairs = new Object[8];

  private int end;
  private @Nullable IdentityHashMap<Object, Integer> beyondScan;

  /** The index of the original, or -1. */
  int find(Object original) {
    for (int i = 0; i < Math.min(end, 2 * SCANNED); i += 2) {
      if (pairs[i] == original) {
        return i;
      }
    }
    return beyondScan == null ? -1 : beyondScan.getOrDefault(original, -1);
  }

  /** Adds the original, and returns its index. */
  int add(Object original) {
    int index = end;
    if (index == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * index);
    }
    if (index >= 2 * SCANNED) {
      if (beyondScan == null) {
        beyondScan = new IdentityHashMap<>();
      }
      beyondScan.put(original, index);
    }
    pairs[index] = original;
    end += 2;
    return index;
  }

  @Nullable Object copyAt(int index) {
    return pairs[index + 1];
  }

  void setCopyAt(int index, Object copy) {
    pairs[index + 1] = copy;
  }
}
