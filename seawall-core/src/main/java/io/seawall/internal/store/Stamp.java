package io.seawall.internal.store;

import io.seawall.internal.entry.WriteTarget;

/**
 * What the store has for a {@link WriteTarget}.
 *
 * @param value changes with each write, and when the store has lost it; zero if there is none
 * @param writtenAt the last write that the store remembers, or a time long ago
 */
public record Stamp(long value, long writtenAt) {}
