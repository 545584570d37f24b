package io.seawall.monitor;

/**
 * One of a cache's largest values.
 *
 * @param key its key's text, as {@link Monitor} takes it
 * @param bytes its encoded size; one more than 8 MiB stands for any that is too large to cache
 */
public record LargeValue(String key, int bytes) {}
