package io.seawall.internal.filter;

import org.jspecify.annotations.Nullable;

/**
 * What the nodes have posted about one filter. Times are on Redis's clock.
 *
 * @param manifestBytes the last publication's manifest as it stands there, whatever it is
 * @param busy whether a node is building or publishing
 * @param attemptedAt when the last scan began, whether or not it finished
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SharedFilterState(byte[] manifestBytes, boolean busy, long attemptedAt, Notices notices) {
  /**
   * What any node may post.
   *
   * @param suspendedAt builds from before this may have missed a row
   * @param requestedAt builds from before this should be replaced
   * @param wantedAt the time of the last publication that a node found unusable
   */
  record Notices(long suspendedAt, long requestedAt, long wantedAt) {}

  @Nullable Manifest manifest() {
    return Manifest.of(manifestBytes);
  }
}
