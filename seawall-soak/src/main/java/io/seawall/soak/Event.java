package io.seawall.soak;

import io.seawall.Origin;
import org.jspecify.annotations.Nullable;

/** What a node records. A node that replaces a killed one has a new number. */
sealed interface Event {
  int node();

  long start();

  long end();

  /** The ways to read. */
  enum Call {
    GET,
    GET_ALL,
    GET_ASYNC,
    LOOKUP
  }

  /** The ways to tell a cache of a commit. */
  enum Verb {
    INVALIDATE,
    INVALIDATE_ALL,
    PUT,
    CLEAR
  }

  /**
   * One row's part in a read.
   *
   * @param version for an absent row, the newest version that could explain the answer
   * @param origin known only for a lookup
   */
  record Read(
      int node,
      long start,
      long end,
      Subject cache,
      int row,
      long version,
      Call call,
      @Nullable Origin origin)
      implements Event {}

  /**
   * One row's part in a call that followed the commit of {@code version}. A put is also recorded
   * before the call, with an end of {@link Time#NEVER}, because its node may not live to see it
   * end.
   *
   * @param up whether Redis was in use when the call had returned
   */
  record Write(
      int node, long start, long end, Subject cache, int row, long version, Verb verb, boolean up)
      implements Event {}

  /**
   * A call of {@link io.seawall.Seawall#status}, with the node's own counts.
   *
   * @param calls how many reads and writes of rows the node has made so far
   * @param peakLoads the most loads that it has run at once
   */
  record Sample(
      int node,
      long start,
      long end,
      boolean up,
      long logLag,
      int unsent,
      long calls,
      int peakLoads)
      implements Event {}

  /**
   * A call that threw, or returned what no table ever held.
   *
   * @param gaveUpWaiting whether it was rejected for a busy source or a slow load
   */
  record Failure(int node, long start, long end, boolean gaveUpWaiting, String text)
      implements Event {}
}
