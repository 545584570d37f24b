package io.seawall.internal.entry;

/** A record of the change log. The token tells it from one with the same number in another log. */
public record LogPosition(long number, long token) {
  /**
   * Nodes follow each other's writes within this time. One that is further behind the log relies on
   * it no longer.
   */
  public static final long MAX_LAG_MILLIS = 1_000;

  /** Whether nothing has been written since the log began. */
  public boolean isStart() {
    return number == 0;
  }
}
