package io.seawall.spring.diagnostics;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final int LETTERS_PER_SLIP = 4;
  private static final int MOST_SLIPS = 2;

  private Spelling() {}

  /** The known name that is fewest edits away, or null if none is near. */
  public static @Nullable String nearest(String name, Set<String> known) {
    int most = Math.min(MOST_SLIPS, name.length() / LETTERS_PER_SLIP);
    for (int slips = 0; slips <= most; slips++) {
      for (String other : known) {
        if (isWithin(slips, letters(name), letters(other))) {
          return other;
        }
      }
    }
    return null;
  }

  /** Spring drops other characters from a map key that is not written in brackets. */
  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private static boolean isWithin(int slips, String a, String b) {
    if (a.isEmpty() || b.isEmpty()) {
      return a.length() + b.length() <= slips;
    } else if (a.charAt(0) == b.charAt(0)) {
      return isWithin(slips, a.substring(1), b.substring(1));
    }
    return slips > 0
        && (isWithin(slips - 1, a.substring(1), b)
            || isWithin(slips - 1, a, b.substring(1))
            || isWithin(slips - 1, a.substring(1), b.substring(1)));
  }
}
