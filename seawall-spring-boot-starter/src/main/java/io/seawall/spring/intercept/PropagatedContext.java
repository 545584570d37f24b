package io.seawall.spring.intercept;

import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.seawall.spring.support.Invocation;
import org.jspecify.annotations.Nullable;

/** The caller's thread locals that are registered with Micrometer's context propagation. */
record PropagatedContext(ContextSnapshot snapshot) {
  private static final ContextSnapshotFactory SNAPSHOTS = ContextSnapshotFactory.builder().build();

  static PropagatedContext capture() {
    return new PropagatedContext(SNAPSHOTS.captureAll());
  }

  @Nullable Object around(Invocation action) throws Throwable {
    ContextSnapshot.Scope scope = snapshot.setThreadLocals();
    try (scope) {
      return action.run();
    }
  }
}
