package io.seawall.monitor;

import java.time.Duration;

/**
 * A node that stopped reporting without being closed: it died, hangs, or cannot reach Redis.
 *
 * @param id as in its {@link NodeReport}
 * @param name what people call it
 * @param silence the time since its last report
 */
public record LostNode(String id, String name, Duration silence) {}
