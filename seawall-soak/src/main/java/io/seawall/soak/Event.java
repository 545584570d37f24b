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
    PUT,
    CLEAR,
    WRITE,
    DATED_PUT,
    TRANSACTION;

    boolean hasIntent() {
      return this != INVALIDATE && this != PUT && this != CLEAR;
    }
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
   * One row's part in the write of {@code version}. It is also recorded before it returns, with an
   * end of {@link Time#NEVER}, because its node may not live to see that.
   *
   * @param committed the time of the commit, plus any stall that the writer chose; {@link
   *     Time#NEVER} if nothing is promised before the call returns
   * @param acknowledged whether Redis is known to have had it when the call returned
   */
  record Write(
      int node,
      long start,
      long end,
      Subject cache,
      int row,
      long version,
      Verb verb,
      long committed,
      boolean acknowledged)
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

  /** The time for which other code took the node's heap. */
  record FullHeap(int node, long start, long end) implements Event {}

  /**
   * A call that threw, or returned what no table ever held.
   *
   * @param gaveUpWaiting whether it was rejected for a busy source or a slow load
   */
  record Failure(int node, long start, long end, boolean gaveUpWaiting, String text)
      implements Event {}
}
