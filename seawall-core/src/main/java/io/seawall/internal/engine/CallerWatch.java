package io.seawall.internal.engine;

import io.seawall.Lookup;
import io.seawall.internal.callers.CallerGate;
import org.jspecify.annotations.Nullable;

/** Tells the gate for callers, if there is one, whose reads find nothing. */
record CallerWatch(@Nullable CallerGate gate) {
  @Nullable String current() {
    return gate == null ? null : gate.currentCaller();
  }

  /** A fallback says nothing of whether the row exists. */
  <V> @Nullable Lookup<V> note(@Nullable String caller, @Nullable Lookup<V> lookup) {
    if (lookup != null && !lookup.fallback()) {
      note(caller, lookup.value() == null);
    }
    return lookup;
  }

  void note(@Nullable String caller, boolean absent) {
    if (gate != null && caller != null) {
      gate.noteRead(caller, absent);
    }
  }
}
