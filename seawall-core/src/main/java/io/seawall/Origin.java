package io.seawall;

/** Where the answer to a read came from. */
public enum Origin {
  /** This node's memory. */
  LOCAL,
  /** Redis. */
  REDIS,
  /** A load on this node, the caller's own or one that it shared. */
  SOURCE,
  /** The cache's fallback, because the source could not answer. */
  FALLBACK,
  /** Nowhere: the key is known to have no row, so nothing was asked. */
  REJECTED
}
