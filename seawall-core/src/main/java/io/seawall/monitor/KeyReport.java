package io.seawall.monitor;

import io.seawall.Origin;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a read of one key would find on this node.
 *
 * @param redisKey the entry's name in Redis
 * @param filtered whether the cache's filter says that there is no such row
 * @param loading whether some node holds the key's lease; known only if Redis had to be asked
 * @param held the nearest entry, or null if there is none
 * @param redisUnreachable whether Redis had to be asked and could not be, so that it may hold one
 */
public record KeyReport(
    String redisKey,
    boolean filtered,
    boolean loading,
    @Nullable Held held,
    boolean redisUnreachable) {

  /**
   * An entry in one of the tiers.
   *
   * @param origin {@link Origin#LOCAL} or {@link Origin#REDIS}
   * @param value the value, or null for "no such row"
   * @param bytes the value's encoded size
   * @param age the time since it was loaded or put
   * @param expiresIn the time until it turns stale, which is negative if it has
   */
  public record Held(
      Origin origin, @Nullable Object value, int bytes, Duration age, Duration expiresIn) {}
}
