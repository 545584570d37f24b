package io.seawall;

import io.seawall.internal.callers.CallerRules;
import io.seawall.internal.callers.CallerRules.AbsentLimit;
import io.seawall.internal.callers.CallerRules.RateLimit;
import io.seawall.internal.callers.ClientId;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who the callers are and what each may do. All nodes of a namespace should agree on these. */
public final class CallerSettings {
  private static final int MOST_REQUESTS = 1_000_000_000;

  private final Set<ClientId> allowed = new HashSet<>();
  private @Nullable Supplier<@Nullable String> identity;
  private @Nullable RateLimit rateLimit = new RateLimit(100, Duration.ofSeconds(1).toMillis());
  private @Nullable AbsentLimit absentLimit =
      new AbsentLimit(100, 0.8, Duration.ofMinutes(1).toMillis());
  private long firstBan = Duration.ofMinutes(1).toMillis();
  private long longestBan = Duration.ofDays(1).toMillis();
  private int ipv6Prefix = 64;
  private int trackedCallers = 50_000;

  CallerSettings() {}

  /**
   * Required. Names the caller for whom the current thread works, as it was passed to {@link
   * Callers#admit}, or returns null if there is none. It runs for every read, so keep it cheap.
   */
  public CallerSettings identifyBy(Supplier<@Nullable String> currentCaller) {
    identity = Objects.requireNonNull(currentCaller, "identifyBy");
    return this;
  }

  /**
   * How many requests one caller may make in a period, on all nodes together. A caller who has been
   * quiet may make them all at once. The default is 100 a second.
   */
  public CallerSettings rateLimit(int requests, Duration period) {
    Rules.require(
        requests > 0 && requests <= MOST_REQUESTS,
        "rateLimit's requests",
        "from 1 to " + MOST_REQUESTS,
        requests);
    rateLimit = new RateLimit(requests, period("rateLimit's period", period));
    return this;
  }

  /** Turns the rate limit off. */
  public CallerSettings noRateLimit() {
    rateLimit = null;
    return this;
  }

  /**
   * Bans a caller who reads this many absent or invalid keys within the window, on all nodes
   * together, if they are more than {@code share} of its reads. The default is 100 reads, 0.8 and
   * one minute.
   */
  public CallerSettings automaticBans(int absentReads, double share, Duration window) {
    absentLimit =
        new AbsentLimit(
            Rules.positive("automaticBans' absentReads", absentReads),
            Rules.share("automaticBans' share", share),
            period("automaticBans' window", window));
    return this;
  }

  /** Turns automatic bans off. */
  public CallerSettings noAutomaticBans() {
    absentLimit = null;
    return this;
  }

  /**
   * How long automatic bans last. Each repetition doubles the time, up to {@code longest}. The
   * defaults are one minute and one day.
   */
  public CallerSettings automaticBanTime(Duration first, Duration longest) {
    long from = Rules.positiveMillis("automaticBanTime's first", first);
    long to = Rules.positiveMillis("automaticBanTime's longest", longest);
    Rules.require(to >= from, "automaticBanTime's longest", "at least " + first, longest);
    firstBan = from;
    longestBan = to;
    return this;
  }

  /** Adds callers and CIDR ranges that are never limited or banned. */
  public CallerSettings allow(String... targets) {
    for (String target : targets) {
      allowed.add(ClientId.parseStrictly(target, ClientId.ADDRESS_BITS));
    }
    return this;
  }

  /**
   * IPv6 addresses that share this many leading bits are one caller. The default is 64, because one
   * subscriber usually has at least a /64 to pick addresses from.
   */
  public CallerSettings ipv6Prefix(int bits) {
    Rules.require(
        bits >= 32 && bits <= ClientId.ADDRESS_BITS, "ipv6Prefix", "from 32 to 128", bits);
    ipv6Prefix = bits;
    return this;
  }

  /** How many callers' recent use a node remembers. The default is 50,000. */
  public CallerSettings maxTrackedCallers(int callers) {
    Rules.require(callers >= 100, "maxTrackedCallers", "at least 100", callers);
    trackedCallers = callers;
    return this;
  }

  CallerRules toRules() {
    if (identity == null) {
      throw new IllegalStateException(
          "callers(...) needs identifyBy(...), which names the caller of the current thread");
    }
    return new CallerRules(
        identity,
        rateLimit,
        absentLimit,
        firstBan,
        longestBan,
        Set.copyOf(allowed),
        ipv6Prefix,
        trackedCallers);
  }

  private static long period(String setting, Duration value) {
    long millis = Rules.millis(setting, value);
    Rules.require(
        millis >= Duration.ofSeconds(1).toMillis() && millis <= Duration.ofDays(1).toMillis(),
        setting,
        "from 1 second to 1 day",
        value);
    return millis;
  }
}
