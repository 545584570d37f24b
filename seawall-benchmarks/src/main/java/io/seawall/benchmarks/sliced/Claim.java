package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Catalogue;
import java.util.Locale;

/** What a cell says that it measures. Every slice is held to its cell's claims. */
enum Claim {
  REDIS_ANSWERED_EACH_READ,
  /** For bulk reads, since Redis counts one hit for all the fields of an HMGET. */
  REDIS_SENT_EACH_VALUE,
  MEMORY_ANSWERED_EACH_READ,
  REDIS_TOOK_EACH_WRITE,
  NOTHING_WAS_LOADED,
  EACH_READ_LOADED_ONCE,
  MOST_READS_WERE_CACHED;

  /** Room for reads of one key that share a lookup, and for writes still on their way. */
  private static final double NEARLY_ALL = 0.98;

  /** Room for a node's polling in the background. */
  private static final double HARDLY_ANY = 0.02;

  boolean holds(Slice slice) {
    long queries = slice.tally().queries();
    return switch (this) {
      case REDIS_ANSWERED_EACH_READ -> slice.each(slice.redis().hits()) >= NEARLY_ALL;
      case REDIS_SENT_EACH_VALUE ->
          slice.each(slice.redis().sentBytes()) > Catalogue.DESCRIPTION.length();
      case MEMORY_ANSWERED_EACH_READ -> slice.each(slice.redis().hits()) <= HARDLY_ANY;
      case REDIS_TOOK_EACH_WRITE -> slice.each(slice.redis().changes()) >= NEARLY_ALL;
      case NOTHING_WAS_LOADED -> queries == 0;
      case EACH_READ_LOADED_ONCE -> queries == slice.tally().operations();
      case MOST_READS_WERE_CACHED -> slice.each(queries) < 0.5;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
