package io.seawall.internal.filter;

/** What the nodes share a filter through. A filter without Redis has none. */
interface FilterSharing {
  FilterStore store();

  ChangeFeed feed();
}
