package io.seawall.cli.drill;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cache under test. */
public interface Contender {
  String name();

  /** Whether a promise that it breaks fails the drill. The others are there for comparison. */
  default boolean isJudged() {
    return false;
  }

  /** Starts one node, which shares nothing with the others but Redis and the database. */
  Node start(Setup setup);

  /** One application server's cache. Many threads call it at once. */
  interface Node extends AutoCloseable {
    /** Returns null if the key has no row. */
    @Nullable Row get(String key) throws Exception;

    /** Whether the caller may make the read that follows on this thread. */
    default boolean admit(String caller) {
      return true;
    }

    /** Waits for what the node does in the background after its start. */
    default void awaitReady() throws InterruptedException {}

    /** Called after a write to the key's row has committed. */
    void invalidate(String key);

    /** Changes the key's row, in the way that the cache recommends. */
    default void write(String key, Change change) throws SQLException {
      change.commit();
      invalidate(key);
    }

    /** See {@link ExplainedQueries#refreshes}. */
    default long refreshes() {
      return 0;
    }

    /** See {@link ExplainedQueries#letThrough}. */
    default long letThrough() {
      return 0;
    }

    @Override
    void close();
  }

  /** Writes to the database. */
  interface Change {
    void commit() throws SQLException;
  }

  /** Reads from the database. */
  interface Loader {
    /** Returns null if the key has no row. */
    @Nullable Row load(String key) throws SQLException;

    /** The rows that exist, by key. The drill's own loader reads them in one query. */
    default Map<String, Row> loadAll(Set<String> keys) throws SQLException {
      Map<String, Row> rows = new HashMap<>();
      for (String key : keys) {
        Row row = load(key);
        if (row != null) {
          rows.put(key, row);
        }
      }
      return rows;
    }
  }

  /**
   * What every contender is given.
   *
   * @param namespace must be part of the name of every Redis key, so that the drill can remove them
   * @param keys those of the table's rows; a local tier should have room for them
   */
  record Setup(
      String redisUri,
      Duration redisTimeout,
      String namespace,
      Duration ttl,
      List<String> keys,
      Loader loader) {}
}
