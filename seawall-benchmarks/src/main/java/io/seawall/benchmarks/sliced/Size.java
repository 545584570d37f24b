package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Texts;
import java.util.List;
import java.util.stream.IntStream;

/** How large the values are and what they hold, and so how many rows there is room for. */
enum Size {
  SMALL(36, 9_600),
  USUAL(Catalogue.DESCRIPTION.length(), 9_600),
  /** The shop has values of its own, and 1,000 products. */
  SHOP(Catalogue.DESCRIPTION.length(), 960),
  TEN_KB(10_000, 1_600),
  SIXTY_KB(60_000, 320),
  ONE_MB(1_000_000, 32),
  PROSE(12_000, 1_600),
  JSON(12_000, 1_600);

  private static final int DIFFERENT_TEXTS = 8;

  /** Of a product's description. The rest of it holds about 64 bytes. */
  final int length;

  /** A multiple of each number of threads that it is used with, so that no two share a key. */
  final int rows;

  Size(int length, int rows) {
    this.length = length;
    this.rows = rows;
  }

  /** Those that the rows take in turn. Long ones are half prose and half JSON, unless named. */
  List<String> descriptions() {
    if (length <= Catalogue.DESCRIPTION.length()) {
      return List.of(Catalogue.DESCRIPTION.substring(0, length));
    }
    return IntStream.range(0, DIFFERENT_TEXTS).mapToObj(this::text).toList();
  }

  private String text(int seed) {
    boolean prose = this == PROSE || (this != JSON && seed % 2 == 0);
    return prose ? new Texts(seed).prose(length) : new Texts(seed).json(length);
  }
}
