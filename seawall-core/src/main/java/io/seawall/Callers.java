package io.seawall;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rate limit and the bans. A caller is any text that names who is asking: an IP address, a
 * user, the id of an API key. All spellings of one address are one caller, and DNS is never asked.
 * Text that is blank, longer than 128 characters or shaped like a range counts by its digest. No
 * IPv6 range holds an IPv4 caller.
 *
 * <p>Only {@link #admit} turns callers away. Caches answer every read, so that a request which was
 * admitted is never broken off halfway.
 *
 * <p>A change to the bans holds on this node at once, and on the others within a second. It waits
 * at most one timeout for Redis. If Redis is down it is sent later.
 *
 * <p>If two nodes change one ban, the later change wins. A lifting is remembered for 7 days.
 */
public interface Callers {
  /**
   * Call this once for each request, before any work. It never waits for Redis.
   *
   * @return null if the request may go ahead
   */
  @Nullable Refusal admit(String caller);

  /**
   * Bans a caller, or a CIDR range such as {@code 203.0.113.0/24}, until {@link #unban}.
   *
   * @throws IllegalArgumentException if the target is blank, a malformed range, or looks like an
   *     address and is not exactly one
   * @throws IllegalStateException if 10,000 other manual bans are in force
   */
  void ban(String target);

  /** Like {@link #ban(String)}, for a time. It replaces any earlier ban of the same target. */
  void ban(String target, Duration time);

  /**
   * Lifts the manual or automatic ban of exactly this target, and forgets its earlier automatic
   * bans. The ban of a wider range stays.
   */
  void unban(String target);

  /** The bans in force, as far as this node knows: the manual ones first, the newest first. */
  List<Ban> bans();

  /**
   * What holds for a caller or a range. It counts as no request.
   *
   * @throws IllegalArgumentException if the target is blank or a malformed range
   */
  CallerStatus status(String target);

  /** This node's counts. */
  CallerStats stats();
}
