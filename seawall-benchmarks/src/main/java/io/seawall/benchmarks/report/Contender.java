package io.seawall.benchmarks.report;

import java.util.Locale;

/** One row of a table. */
public interface Contender {
  /** Unique in its contest. It begins with the library's name. */
  String name();

  /** The name's first word, in lower case. */
  default String library() {
    return name().split("[ ,']", 2)[0].toLowerCase(Locale.ROOT);
  }
}
