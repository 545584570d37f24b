package io.seawall.cli.text;

/** A command cannot run. The message is meant for the user as it stands. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandException(String message) {
    super(message);
  }

  /** Adds the innermost cause and its remedy. */
  public CommandException(String message, Throwable cause) {
    super(message + ": " + Troubles.withRemedy(Troubles.cause(cause)), cause);
  }
}
