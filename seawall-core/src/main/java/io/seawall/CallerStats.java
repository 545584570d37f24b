package io.seawall;

/**
 * What one node has done about callers since it started, and what it holds now.
 *
 * @param admitted requests that went ahead
 * @param rateLimited requests refused for the rate limit
 * @param banned requests refused for a ban
 * @param automaticBans automatic bans that this node has made
 * @param bansInForce manual and automatic bans, from all nodes
 * @param unsentBans bans and liftings that this node has not yet seen in Redis
 * @param trackedCallers callers whose recent use this node remembers
 */
public record CallerStats(
    long admitted,
    long rateLimited,
    long banned,
    long automaticBans,
    int bansInForce,
    int unsentBans,
    long trackedCallers) {}
