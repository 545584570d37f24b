package io.seawall.cli.drill;

/** One count, and the most that a promise allows. */
public record Check(String what, long counted, long limit, boolean passed) {
  public static Check atMost(String what, long counted, long limit) {
    return new Check(what, counted, limit, counted <= limit);
  }

  public static Check none(String what, long counted) {
    return atMost(what, counted, 0);
  }
}
