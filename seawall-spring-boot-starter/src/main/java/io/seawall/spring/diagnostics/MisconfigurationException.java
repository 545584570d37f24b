package io.seawall.spring.diagnostics;

import org.jspecify.annotations.Nullable;

/** A mistake in the application's set-up. At start-up Boot shows it without a stack trace. */
public final class MisconfigurationException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  final String problem;
  final String remedy;

  /** Both are whole sentences, and hold no secret. */
  public MisconfigurationException(String problem, String remedy) {
    this(problem, remedy, null);
  }

  /** With the failure that showed the problem. */
  public MisconfigurationException(String problem, String remedy, @Nullable Throwable cause) {
    super(problem + " " + remedy, cause);
    this.problem = problem;
    this.remedy = remedy;
  }
}
