package io.seawall.soak;

/** What a node can be told to do, through its standard input. */
enum Order {
  /** Starts so many writers that a fault finds one at every point of a write. */
  BURST_OF_WRITES,
  /** Fills the heap for a second, and lets go. */
  FILL_HEAP
}
