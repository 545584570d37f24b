package io.seawall.internal.entry;

/**
 * Shows whether a {@link WriteTarget} was written. All entries of a node that depend on it share
 * one.
 */
public final class Watch {
  private volatile boolean broken;

  public boolean isBroken() {
    return broken;
  }

  public void onWrite() {
    broken = true;
  }
}
