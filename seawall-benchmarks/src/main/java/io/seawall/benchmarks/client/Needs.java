package io.seawall.benchmarks.client;

/**
 * What a client is built for. A library that lacks a tier or a filter goes without.
 *
 * @param localTier whether to keep copies in memory, in step with other nodes
 * @param filteredRows the number of rows for a Bloom filter to hold, or 0 for no filter
 */
public record Needs(Site site, Database database, boolean localTier, int filteredRows) {
  int localSize() {
    return localTier ? Catalogue.LOCAL_SIZE : 0;
  }
}
