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
    RedisState redis = seawall.status().redis();
    if (redis == RedisState.DOWN || redis == RedisState.PARTLY_DOWN) {
      return doneHere(note, message);
    }
    seawall.monitor().note(note);
    return new Outcome(message, warning);
  }

  /** For one that Redis may not have yet. */
  Outcome doneHere(String note, String message) {
    seawall.monitor().note(note);
    return new Outcome(
        message + " Redis is away, so other nodes may follow only when it is back.", true);
  }
}
