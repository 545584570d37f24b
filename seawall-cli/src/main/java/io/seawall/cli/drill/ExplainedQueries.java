package io.seawall.cli.drill;

/**
 * The queries that a cache spends on purpose, to keep callers from waiting or from reading old
 * rows.
 *
 * @param refreshes those that replaced a value before it expired
 * @param letThrough those for keys that a filter would have rejected, and let through to check
 *     itself
 * @param overtaken those whose row was written meanwhile, by a writer who did not wait for them
 * @param repeated those for a row whose write had to be made again, after a fault of Redis or the
 *     writer's death
 */
public record ExplainedQueries(long refreshes, long letThrough, long overtaken, long repeated) {
  public static final ExplainedQueries NONE = new ExplainedQueries(0, 0, 0, 0);

  public long total() {
    return refreshes + letThrough + overtaken + repeated;
  }
}
