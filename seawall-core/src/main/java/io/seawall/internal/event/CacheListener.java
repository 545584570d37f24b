package io.seawall.internal.event;

import io.seawall.Origin;

/**
 * Receives the hits, loads, writes and evictions of one cache, on any thread. It must not block.
 */
public interface CacheListener extends ReadListener {

  /** The events that carry no data. */
  enum Event {
    /** A caller waits for another caller's load. */
    WAIT,
    /** The node waits for another node's load. */
    LEASE_WAIT,
    REFRESH,
    ABSENT_KEY,
    LOAD_FAILURE,
    LOAD_TIMEOUT,
    LOAD_REJECTION,
    UNREADABLE_ENTRY,
    UNSTORABLE_VALUE,
    WRITE,
    EVICTION
  }

  void on(Event event);

  /** A tier answered a read that was no plain local hit. */
  void onHit(Object identity, Origin origin);

  void onMiss(Object identity);

  void onLoadStart(int keys);

  void onLoadEnd(long nanos);

  /** A value of this encoded size was loaded, put, or read from the shared store. */
  void onValue(Object identity, int bytes);
}
