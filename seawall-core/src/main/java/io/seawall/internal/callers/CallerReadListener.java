package io.seawall.internal.callers;

import io.seawall.Lookup;
import io.seawall.internal.event.ReadListener;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the limits on callers whose reads find no row, and passes each event on. */
public record CallerReadListener(
    CallerGate gate, Supplier<@Nullable String> caller, ReadListener next) implements ReadListener {

  public CallerReadListener(CallerGate gate, ReadListener next) {
    this(gate, gate::currentCaller, next);
  }

  @Override
  public void onLocalHit(Object identity, boolean absent) {
    next.onLocalHit(identity, absent);
    count(absent);
  }

  @Override
  public void onRejectedKey(boolean invalid) {
    next.onRejectedKey(invalid);
    count(true);
  }

  /** A fallback does not show whether the row exists. */
  @Override
  public void onAnswer(Lookup<?> answer) {
    next.onAnswer(answer);
    if (!answer.fallback()) {
      count(answer.value() == null);
    }
  }

  @Override
  public ReadListener forCurrentThread() {
    String current = caller.get();
    return new CallerReadListener(gate, () -> current, next.forCurrentThread());
  }

  private void count(boolean absent) {
    String current = caller.get();
    if (current != null) {
      gate.noteRead(current, absent);
    }
  }
}
