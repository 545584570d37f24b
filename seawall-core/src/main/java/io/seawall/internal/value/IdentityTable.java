package io.seawall.internal.value;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects met during one copy, each with its copy. Most values have few, and scanning those is
 * several times faster than Kryo's identity map.
 */
final class IdentityTable {
  private static final int SCANNED = 16;

  /** Originals at even places, each followed by its copy. */
  private @Nullable Object[] pairs = new Object[8];

  private int end;
  private @Nullable IdentityHashMap<Object, Integer> beyondScan;

  /** The place of the original, or -1. */
  int find(Object original) {
    for (int i = 0; i < Math.min(end, 2 * SCANNED); i += 2) {
      if (pairs[i] == original) {
        return i;
      }
    }
    return beyondScan == null ? -1 : beyondScan.getOrDefault(original, -1);
  }

  /** Gives the original a place. */
  int add(Object original) {
    int place = end;
    if (place == pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * place);
    }
    if (place >= 2 * SCANNED) {
      if (beyondScan == null) {
        beyondScan = new IdentityHashMap<>();
      }
      beyondScan.put(original, place);
    }
    pairs[place] = original;
    end += 2;
    return place;
  }

  @Nullable Object copyAt(int place) {
    return pairs[place + 1];
  }

  void setCopyAt(int place, Object copy) {
    pairs[place + 1] = copy;
  }
}
