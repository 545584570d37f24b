package io.seawall;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A ban in force.
 *
 * @param target a caller or a range, in a form that {@link Callers#unban} accepts
 * @param automatic whether Seawall made it, for reads of absent keys
 * @param remaining how long it still lasts, or null if it has no expiry
 */
public record Ban(String target, boolean automatic, @Nullable Duration remaining) {}
