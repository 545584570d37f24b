package io.seawall.cli.drill;

import java.sql.SQLException;
import java.time.Duration;

/** A cache under test. */
public interface Contender {
  String name();

  /** Starts one node, which shares nothing with the others but Redis and the database. */
  Node start(Setup setup);

  /** One application server's cache. Many threads call it at once. */
  interface Node extends AutoCloseable {
    Row get(String key) throws Exception;

    /** Called after a write to the key's row has committed. */
    void invalidate(String key);

    @Override
    void close();
  }

  /** Reads one row from the database. */
  interface Loader {
    Row load(String key) throws SQLException;
  }

  /**
   * What every contender is given.
   *
   * @param namespace must be part of the name of every Redis key, so that the drill can remove them
   * @param keys how many keys the storm reads; a local tier should have room for them
   */
  record Setup(
      String redisUri,
      Duration redisTimeout,
      String namespace,
      Duration ttl,
      int keys,
      Loader loader) {}
}
