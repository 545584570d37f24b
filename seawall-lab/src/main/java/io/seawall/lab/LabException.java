package io.seawall.lab;

/** A server could not be started or reached, or it answered with an error. */
public final class LabException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LabException(String message) {
    super(message);
  }

  LabException(String message, Throwable cause) {
    super(message + ": " + cause.getMessage(), cause);
  }
}
