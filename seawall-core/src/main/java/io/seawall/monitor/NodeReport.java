package io.seawall.monitor;

import io.seawall.CallerStats;
import io.seawall.NodeStatus;
import io.seawall.internal.reflect.NotStored;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One node at one moment. Its counts run from its start, so a rate is the difference between two
 * reports with one {@code id}, divided by the difference of their {@code uptime}.
 *
 * @param id differs for every node, and after a restart
 * @param name what people call the node
 * @param uptime how long it had run when it made the report
 * @param age how long ago that was
 * @param status its health
 * @param callers its counts of callers, or null if it does not limit them
 * @param caches its caches, by name; of another node, the 200 that have lately been busiest
 * @param alerts what it finds wrong, and the last 20 that are over, the newest first
 * @param notes its last 20 notes, the newest first; null from a node that does not report them
 */
public record NodeReport(
    String id,
    String name,
    Duration uptime,
    Duration age,
    NodeStatus status,
    @Nullable CallerStats callers,
    List<CacheReport> caches,
    List<Alert> alerts,
    @NotStored @Nullable List<Note> notes) {}
