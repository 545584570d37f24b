package io.seawall.internal.load;

/**
 * Whether a node has a cache that depends on reads. Until it has, a local hit need not look for a
 * running loader.
 */
public final class ReadTracking {
  private volatile boolean active;

  public boolean isActive() {
    return active;
  }

  public void activate() {
    active = true;
  }
}
