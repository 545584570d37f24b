package io.seawall.soak;

/** The caches under test. Each has a table of its own. */
enum Subject {
  /** Every setting as it comes. */
  DEFAULT(60 * Time.SECOND, 5 * Time.SECOND),
  STRICT(0, Time.SECOND),
  /** Has a filter, and copies that run out within the length of a fault. */
  FILTERED(2 * Time.SECOND, Time.SECOND),
  /** Is invalidated by tags, each of which several rows share. */
  TAGGED(60 * Time.SECOND, Time.SECOND),
  /** Is read through two more caches, which depend on their reads and are never written. */
  DEPENDENT(60 * Time.SECOND, Time.SECOND);

  private static final int TAGS = 256;

  final long localTtl;
  final long sourceLag;

  Subject(long localTtl, long sourceLag) {
    this.localTtl = localTtl;
    this.sourceLag = sourceLag;
  }

  /**
   * Whether a row exists follows from its version, so a commit may be an update, a delete or an
   * insert, and a read that found no row can still be dated.
   */
  boolean exists(int row, long version) {
    // An absent row would have no tags.
    return this == TAGGED || (row + version) % (this == FILTERED ? 2 : 5) != 0;
  }

  /** The newest version up to {@code version} at which the row was absent, or a negative one. */
  long lastAbsent(int row, long version) {
    return version >= 0 && exists(row, version) ? lastAbsent(row, version - 1) : version;
  }

  static String tagOf(int row) {
    return "group:" + row % TAGS;
  }
}
