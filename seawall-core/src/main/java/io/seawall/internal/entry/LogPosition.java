package io.seawall.internal.entry;

/** A record of the change log. The token tells it from one with the same number in another log. */
public record LogPosition(long number, long token) {
  /** Whether nothing has been written since the log began. */
  public boolean isStart() {
    return number == 0;
  }
}
