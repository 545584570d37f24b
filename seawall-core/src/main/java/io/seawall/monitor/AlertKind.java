package io.seawall.monitor;

import io.seawall.internal.reflect.NotStored;

/**
 * The built-in alerts. Each says what its threshold means. Rates are those of one node. A usual
 * rate is that of about the last five minutes, and a surge that never ends becomes usual after a
 * quarter of an hour. Alerts on traffic rest while a cache is bypassed.
 */
public enum AlertKind {
  /** A busy cache's hit rate has been under this share for 15 seconds. */
  LOW_HIT_RATE(
      0.8,
      "Low hit rate",
      "avalanche, or penetration if absent keys surge too",
      "Look for a clear, a deploy that changed the value's class, evictions in Redis or a short ttl."),

  /** Loads are at least 20 a second, and this many times their usual rate. */
  LOAD_SPIKE(
      5,
      "Spike in database loads",
      "avalanche",
      "Check the database's load. The guard caps it, so look for shed loads and stale answers."),

  /** A primary uses more than this share of its {@code maxmemory}, or else of its machine's. */
  REDIS_MEMORY(
      0.8,
      "Redis is nearly full",
      "avalanche, once Redis evicts or refuses entries",
      "Look at the largest values, shorten a ttl or add memory, and run `seawall doctor`."),

  /** At least this many reads a second have waited for another's load, for 10 seconds. */
  LEASE_CONTENTION(
      20,
      "High lease contention",
      "breakdown",
      "Look at the hot keys. Speed up their query, or use staleWhileRevalidate."),

  /** Absent keys are a tenth of the reads, 20 a second, and this many times their usual rate. */
  ABSENT_SURGE(
      5,
      "Surge of absent keys",
      "penetration",
      "Find the caller and ban it. Give the cache validKeys and a filter if it has none."),

  /** A key that was not hot has a tenth of its cache's reads, and at least this many a second. */
  HOT_KEY(
      1_000,
      "New hot key",
      "breakdown, when the key expires or is written",
      "Look at the hot keys. Keep the local tier on, and avoid writing that key in a loop."),

  /** A value of more than this many bytes was stored or fetched in the last hour. */
  BIG_VALUE(
      512 * 1024,
      "Big value",
      "avalanche, because big values slow Redis for all",
      "Look at the largest values, and cache them in parts or pages."),

  /** A primary has been out of use for this many seconds. */
  REDIS_DOWN(
      3,
      "Redis is down",
      "avalanche",
      "Bring Redis back. Until then local copies answer, and the guard protects the database."),

  /** Within a minute, this many primaries were replaced or restarted. */
  REDIS_FAILOVER(
      1,
      "Redis failed over or restarted",
      "avalanche, if the data was lost",
      "Find out why, and check that the new primary has a replica. Seawall repairs the data itself."),

  /** A source's breaker has let only probes through for this many seconds. */
  SOURCE_FAILING(
      0,
      "The source's breaker is open",
      "avalanche, as stale values run out",
      "Check the database. Callers get stale values or the fallback until a probe succeeds."),

  /** A filter has been suspended or saturated for this many seconds. */
  FILTER_IMPAIRED(
      0,
      "The filter is suspended or saturated",
      "penetration, until it is rebuilt",
      "It rebuilds itself. If this recurs, find the insert that calls no invalidate."),

  /** Within a minute, this many callers were banned for reading absent keys. */
  CALLER_BANNED(
      1,
      "A caller was banned",
      "penetration",
      "Look at the bans. Lift one that hit an honest caller, and block the others upstream."),

  /**
   * Within an hour, this many reloads found a change that the cache was never told of, and the
   * cache is normally invalidated: it had five writes in that hour, and one for every ten changes.
   */
  @NotStored
  UNANNOUNCED_WRITES(
      1,
      "Rows change without an invalidation",
      "none, but callers get old values until they expire",
      "Find the write that has no invalidate or @CacheEvict."),

  /** For this many seconds, Redis has not taken some of a node's writes. */
  @NotStored
  UNSENT_WRITES(
      30,
      "Writes do not reach Redis",
      "none, but other nodes serve old values",
      "Mend the error that the node reports, and do not restart it: only it has these writes.");

  private final double defaultThreshold;
  private final String title;
  private final String storm;
  private final String nextStep;

  AlertKind(double defaultThreshold, String title, String storm, String nextStep) {
    this.defaultThreshold = defaultThreshold;
    this.title = title;
    this.storm = storm;
    this.nextStep = nextStep;
  }

  /** The threshold unless another is set. */
  public double defaultThreshold() {
    return defaultThreshold;
  }

  /** A few words for a heading. */
  public String title() {
    return title;
  }

  /** The storm that this alert most likely belongs to. */
  public String storm() {
    return storm;
  }

  /** What the operator should do first. */
  public String nextStep() {
    return nextStep;
  }
}
