package io.seawall.monitor;

import java.time.Duration;

/**
 * Something that an operator did, as it was given to {@link Monitor#note}.
 *
 * @param text what was done
 * @param age the time since
 */
public record Note(String text, Duration age) {}
