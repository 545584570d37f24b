package io.seawall.internal.load;

import io.seawall.internal.entry.WriteTarget;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A loader's result for one key.
 *
 * @param stale whether the loader was itself given a stale value or a fallback
 * @param reads what it has read from other caches, if its cache depends on that
 */
record Loaded<V>(
    @Nullable V value,
    boolean stale,
    boolean storable,
    Collection<String> tags,
    Collection<WriteTarget> reads) {}
