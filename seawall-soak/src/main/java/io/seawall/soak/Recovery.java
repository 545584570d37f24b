package io.seawall.soak;

import io.seawall.soak.Event.Sample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fails a node that stays cut off or behind for no reason, so that no allowance stays open for
 * ever. It counts only time outside faults during which the node's process was running. A first
 * connection, which has to load the Redis client's classes, is bound only by the patience of {@link
 * Round}.
 */
final class Recovery {
  private static final long TO_RECONNECT = 3 * Time.SECOND;
  private static final long TO_CATCH_UP = 2 * Time.SECOND;
  private static final long LONGEST_LAG = Time.SECOND;
  private static final long PUNCTUAL = Timeline.SAMPLE_INTERVAL * 3 / 2;

  private final List<Disturbance> disturbances;
  private long sampledAt = -Time.NEVER;
  private long down;
  private long behind;
  private boolean connected;
  private boolean complained;

  Recovery(List<Disturbance> disturbances) {
    this.disturbances = disturbances;
  }

  /** Takes the node's next sample. Returns a complaint once for each spell that is too long. */
  @Nullable String check(Sample sample) {
    // A late sample shows that threads are waiting for a processor.
    long ran = sample.start() - sampledAt <= PUNCTUAL ? Timeline.SAMPLE_INTERVAL : 0;
    connected |= sample.up();
    sampledAt = sample.start();
    if (sample.up() && sample.unsent() == 0 && sample.logLag() <= LONGEST_LAG) {
      down = 0;
      behind = 0;
      complained = false;
    } else if (connected && !duringFault(sample)) {
      down += sample.up() ? 0 : ran;
      behind += sample.up() ? ran : 0;
    }
    if (complained || (down <= TO_RECONNECT && behind <= TO_CATCH_UP)) {
      return null;
    }
    complained = true;
    return down > TO_RECONNECT
        ? "did not use Redis again within 3 s"
        : "did not send its writes and catch up with the log within 2 s";
  }

  private boolean duringFault(Sample sample) {
    return disturbances.stream()
        .anyMatch(
            it ->
                it.concerns(sample.node())
                    && it.start() <= sample.end()
                    && sample.start() <= it.end());
  }
}
