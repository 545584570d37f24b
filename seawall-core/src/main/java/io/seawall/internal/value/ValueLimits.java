package io.seawall.internal.value;

/** The limits on one value, which are the same in every format. */
final class ValueLimits {
  static final int MAX_BYTES = 8 * 1024 * 1024;

  /** Catching a stack overflow is not enough: a class that was initialising then stays broken. */
  static final int MAX_DEPTH = 1000;

  private ValueLimits() {}
}
