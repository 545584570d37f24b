package io.seawall.console;

import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;

/** Ends an action: lists it among the recent ones, and words its answer. */
record Outcomes(Seawall seawall) {
  /**
   * The answer to an action.
   *
   * @param message what was done, to what, and whether anything was there
   * @param warning whether the effect may not be the one that the operator meant
   */
  record Outcome(String message, boolean warning) {}

  /**
   * For an action that changed something.
   *
   * @param note shown without the token, so it names no key
   */
  Outcome done(String note, String message, boolean warning) {
    seawall.monitor().note(note);
    RedisState redis = seawall.status().redis();
    return redis == RedisState.DOWN || redis == RedisState.PARTLY_DOWN
        ? new Outcome(
            message + " Redis is away, so other nodes may follow only when it is back.", true)
        : new Outcome(message, warning);
  }
}
