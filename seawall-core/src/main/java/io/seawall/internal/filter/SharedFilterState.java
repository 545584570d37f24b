package io.seawall.internal.filter;

import org.jspecify.annotations.Nullable;

/**
 * The state of one filter that the nodes share in Redis. Times are on Redis's clock.
 *
 * @param manifestBytes the last publication's manifest as stored, which may be damaged
 * @param locked whether a node holds the rebuild lock, to scan or publish
 * @param attemptedAt when the last scan began, whether or not it finished
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SharedFilterState(byte[] manifestBytes, boolean locked, long attemptedAt, Signals signals) {
  /**
   * The times that any node may advance.
   *
   * @param suspendedAt versions from before this may have missed a row
   * @param requestedAt versions from before this should be replaced
   * @param rejectedAt the time of the last publication that a node found unusable
   */
  record Signals(long suspendedAt, long requestedAt, long rejectedAt) {}

  @Nullable Manifest manifest() {
    return Manifest.of(manifestBytes);
  }
}
