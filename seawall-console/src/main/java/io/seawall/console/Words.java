package io.seawall.console;

import java.time.Duration;

/** Spans of time as people write them. */
final class Words {
  private Words() {}

  /** In the largest unit that loses nothing. */
  static String of(Duration time) {
    long seconds = time.toSeconds();
    if (seconds % 3_600 == 0) {
      return time.toHours() + " h";
    }
    return seconds % 60 == 0 ? time.toMinutes() + " min" : seconds + " s";
  }
}
