package io.seawall.internal.value;

import org.jspecify.annotations.Nullable;

/** A value could not be encoded, decoded or copied. */
public final class CodecException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean tooLarge;

  CodecException(String message) {
    this(message, null, false);
  }

  CodecException(String message, @Nullable Throwable cause, boolean tooLarge) {
    super(message, cause);
    this.tooLarge = tooLarge;
  }

  /** Whether the reason is that the value is too large, encoded or on the heap. */
  public boolean tooLarge() {
    return tooLarge;
  }
}
