package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Catalogue;

/** How large the values are, and so how many rows there is room for. */
enum Size {
  SMALL(36, 9_600),
  USUAL(Catalogue.DESCRIPTION.length(), 9_600),
  /** The shop has values of its own, and 1,000 products. */
  SHOP(Catalogue.DESCRIPTION.length(), 960),
  TEN_KB(10_000, 1_600),
  ONE_MB(1_000_000, 32);

  /** The rest of a product holds about 64 bytes. */
  private final int descriptionLength;

  /** A multiple of each number of threads that it is used with, so that no two share a key. */
  final int rows;

  Size(int descriptionLength, int rows) {
    this.descriptionLength = descriptionLength;
    this.rows = rows;
  }

  String description() {
    return Catalogue.DESCRIPTION
        .repeat(descriptionLength / Catalogue.DESCRIPTION.length() + 1)
        .substring(0, descriptionLength);
  }
}
