package io.seawall;

/** Why a source's limit on concurrent loads is what it is. */
public enum LimitReason {
  /** It has not had to change yet. */
  INITIAL,
  /** Loads were queueing, and more of them at once made none slower. */
  GROWING,
  /** More loads at once only made each of them slower. */
  LATENCY_ROSE,
  /** Most loads fail, or do not end. */
  LOADS_FAIL_OR_HANG,
  /** It is lowered for a moment, to measure latency without congestion. */
  PROBING,
  /** Far fewer loads have been running. */
  UNUSED,
  /** It has reached the user's limit, this node's share of the fleet's, or the pool's size. */
  AT_CEILING
}
