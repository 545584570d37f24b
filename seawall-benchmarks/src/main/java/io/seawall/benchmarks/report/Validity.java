package io.seawall.benchmarks.report;

/** Stops a run whose figures would not mean what their table says. */
public final class Validity {
  private Validity() {}

  public static void verify(boolean holds, String claim) {
    if (!holds) {
      throw new IllegalStateException("The benchmark is invalid. It is not true that " + claim);
    }
  }
}
