package io.seawall.monitor;

import io.seawall.CacheStats;
import io.seawall.FilterStats;
import io.seawall.internal.reflect.NotStored;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cache on one node.
 *
 * @param name the cache's name
 * @param source the name of its source
 * @param stats what it has done
 * @param filter the state of its filter, or null if it has none
 * @param bypass how long it will still be {@linkplain Monitor#bypass bypassed}; zero if it is not
 * @param hotKeys its most read keys of about the last minute, the hottest first, at most 100
 * @param largeValues its largest values of the last hour, the largest first, at most 10
 * @param activity its running loads, reloads and latest keys; null from a node that does not report
 *     them
 */
public record CacheReport(
    String name,
    String source,
    CacheStats stats,
    @Nullable FilterStats filter,
    Duration bypass,
    List<HotKey> hotKeys,
    List<LargeValue> largeValues,
    @NotStored @Nullable CacheActivity activity) {}
