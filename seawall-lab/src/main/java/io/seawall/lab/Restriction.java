package io.seawall.lab;

/** One way in which a proxy or a managed service differs from Redis, as its vendor documents it. */
public enum Restriction {
  /** Two shards. A script runs on that of its first key, whatever other keys it names. */
  SHARDED,
  /** A script whose keys lie in different slots is refused. */
  ONE_SLOT_SCRIPTS,
  /** Replicas answer {@code MGET}. */
  READS_FROM_REPLICAS,
  NO_INFO_IN_SCRIPTS,
  NO_TIME_IN_SCRIPTS,
  /** A script has no {@code redis.set_repl}. */
  ALWAYS_REPLICATES,
  NO_SUBSCRIBE,
  /** A script's text must name each key as {@code KEYS[n]}, and have no unpack or PUBLISH. */
  CHECKS_SCRIPT_TEXT,
  /** The numbers in a script's reply come as text, in the form of floats. */
  NUMBERS_AS_TEXT,
  /** {@code CLUSTER NODES} shows one primary that owns every slot. */
  POSES_AS_CLUSTER,
  /** The endpoint names itself as the primary, and has no {@code SENTINEL master}. */
  POSES_AS_SENTINEL
}
