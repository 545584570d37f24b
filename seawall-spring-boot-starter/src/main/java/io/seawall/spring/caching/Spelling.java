package io.seawall.spring.caching;

import java.util.Locale;
import java.util.Set;

/** Tells a misspelt cache name from the name of a cache that is only used through the manager. */
final class Spelling {
  private static final int LETTERS_PER_SLIP = 4;
  private static final int MOST_SLIPS = 2;

  private Spelling() {}

  static void check(String name, Set<String> known) {
    int slips = Math.min(MOST_SLIPS, name.length() / LETTERS_PER_SLIP);
    for (String other : known.contains(name) ? Set.<String>of() : known) {
      if (isWithin(slips, letters(name), letters(other))) {
        throw new IllegalStateException(
            ("Seawall has settings for cache '%s', which no method names. Did you mean '%s'? A name"
                    + " with special characters goes in brackets, as in seawall.caches[a:b].ttl. If the name is"
                    + " right, list it in spring.cache.cache-names.")
                .formatted(name, other));
      }
    }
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
