package io.seawall.cli.drill;

import java.util.Locale;

/** When reads begin. */
public enum Arrivals {
  /** Each caller waits for its answer before it reads again, so a stall lowers the demand. */
  CLOSED,

  /** Reads arrive on a schedule, answered or not, and their time counts from their arrival. */
  INDEPENDENT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
