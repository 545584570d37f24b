package io.seawall.cli.drill;

/** The drill cannot run. The message is meant for the user as it stands. */
public final class DrillException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DrillException(String message) {
    super(message);
  }

  /** Adds the innermost cause, which is the one that says what went wrong. */
  public DrillException(String message, Throwable cause) {
    super(message + ": " + reason(cause), cause);
  }

  static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null) {
      return reason(cause);
    }
    return failure.getClass().getSimpleName() + ": " + failure.getMessage();
  }
}
