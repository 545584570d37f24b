package io.seawall.spring.web;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Limits and bans for the callers of a web application. They are off until {@code by} is set.
 *
 * @param by What tells callers apart. A request without a user or the header counts by its address.
 * @param header Header that names the caller. A client can send any, so a gateway must set it.
 * @param excludePaths Ant patterns of paths that are never refused. The default is the health
 *     endpoint.
 * @param allow Callers and CIDR ranges that are never limited or banned.
 * @param ipv6Prefix IPv6 addresses that share this many leading bits are one caller. The default is
 *     64.
 * @param maxTrackedCallers How many callers' recent use a node remembers. The default is 50000.
 * @param rateLimit How much one caller may ask.
 * @param automaticBans When a caller who reads absent keys is banned.
 */
public record CallerProperties(
    @Nullable Identity by,
    @Nullable String header,
    @DefaultValue("/actuator/health/**") List<String> excludePaths,
    @DefaultValue List<String> allow,
    @Nullable Integer ipv6Prefix,
    @Nullable Integer maxTrackedCallers,
    @DefaultValue RateLimit rateLimit,
    @DefaultValue AutomaticBans automaticBans) {

  /** What tells callers apart. */
  public enum Identity {
    ADDRESS,
    USER,
    HEADER
  }

  /**
   * How much one caller may ask.
   *
   * @param enabled Whether there is a rate limit.
   * @param requests Most requests from one caller in a period, on all nodes together.
   * @param period Length of that period.
   */
  public record RateLimit(
      @DefaultValue("true") boolean enabled,
      @DefaultValue("100") int requests,
      @DefaultValue("1s") Duration period) {}

  /**
   * When a caller who reads absent keys is banned.
   *
   * @param enabled Whether to ban automatically.
   * @param absentReads How many reads of absent or invalid keys within the window bring a ban.
   * @param share They must also be more than this share of the caller's reads.
   * @param window Length of that window.
   * @param firstBan How long the first ban lasts. Each repetition doubles it.
   * @param longestBan The limit of that doubling.
   */
  public record AutomaticBans(
      @DefaultValue("true") boolean enabled,
      @DefaultValue("100") int absentReads,
      @DefaultValue("0.8") double share,
      @DefaultValue("1m") Duration window,
      @DefaultValue("1m") Duration firstBan,
      @DefaultValue("1d") Duration longestBan) {}
}
