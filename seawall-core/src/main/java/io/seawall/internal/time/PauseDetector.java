package io.seawall.internal.time;

/** Tells a thread that runs at every tick whether its process has just stood still. */
public final class PauseDetector {
  private static final long PAUSE_MILLIS = 1_500;
  private static final long RESUMING_MILLIS = PAUSE_MILLIS / 4;

  private long lastTickAt = Long.MAX_VALUE;
  private long resumingUntil;

  /** Call it at each tick, with {@link NodeClock#uptime}. */
  public boolean hasJustResumed(long uptime) {
    if (uptime - lastTickAt >= PAUSE_MILLIS) {
      resumingUntil = uptime + RESUMING_MILLIS;
    }
    lastTickAt = uptime;
    return uptime < resumingUntil;
  }
}
