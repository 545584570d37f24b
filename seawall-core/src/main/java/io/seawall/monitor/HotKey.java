package io.seawall.monitor;

/**
 * A key that is read often.
 *
 * @param key its text, as {@link Monitor} takes it
 * @param readsPerSecond an estimate from a sample, in which older reads count less
 */
public record HotKey(String key, double readsPerSecond) {}
