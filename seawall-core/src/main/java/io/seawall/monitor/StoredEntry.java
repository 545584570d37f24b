package io.seawall.monitor;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry in Redis, as it can be shown without the classes of its value.
 *
 * @param valid false if a clear, a tag or a key that it depends on has invalidated it
 * @param absent whether it says "no such row"
 * @param value the value as text, if it is text or has only the JDK's classes
 * @param bytes the value's encoded size
 * @param age the time since it was loaded or put
 * @param expiresIn the time until it turns stale, which is negative if it has
 * @param keptFor the time until it is no longer used even as a stale value
 * @param reads the names in Redis of the keys that it depends on
 */
public record StoredEntry(
    String redisKey,
    boolean valid,
    boolean absent,
    @Nullable String value,
    int bytes,
    Duration age,
    Duration expiresIn,
    Duration keptFor,
    List<String> tags,
    List<String> reads) {}
