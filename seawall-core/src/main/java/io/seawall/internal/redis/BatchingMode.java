package io.seawall.internal.redis;

/**
 * Which operations may be merged into one command. A command costs far more than one more key in
 * it.
 */
enum BatchingMode {
  /** Cluster refuses a command whose keys lie in different slots. */
  NONE,
  /** A proxy splits an {@code MGET} among its shards, but not a script. */
  READS,
  READS_AND_SCRIPTS
}
