package io.seawall.monitor;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a node's monitor knows of one cache, beyond its statistics. Counts run from the node's
 * start.
 *
 * @param endedLoads loads that have returned or thrown: those whose time is in {@code loadNanos}
 * @param longestLoad how long the oldest running load has run; zero if none runs
 * @param reloads loads that were compared with the value that they replaced. That needs a value
 *     which Redis or this node still holds, was loaded outside a write's lag window, and was never
 *     invalidated.
 * @param unannouncedChanges reloads that found another value, with no invalidation within {@code
 *     sourceLag} and ten seconds. Values are the same if {@code equals} says so, or if all their
 *     fields are.
 * @param clears clears by any node
 * @param sinceClear the time since the last of them, or null if there was none
 * @param warmingUp whether the alerts on its traffic still wait for that to be warm and steady
 * @param hotKeys its ten most read keys of the last five seconds, the hottest first
 * @param mostMissed the key that missed most often in those seconds, with its misses a second
 */
public record CacheActivity(
    long endedLoads,
    Duration longestLoad,
    long reloads,
    long unannouncedChanges,
    long clears,
    @Nullable Duration sinceClear,
    boolean warmingUp,
    List<HotKey> hotKeys,
    @Nullable HotKey mostMissed) {}
