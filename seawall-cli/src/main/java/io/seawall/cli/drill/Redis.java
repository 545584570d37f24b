package io.seawall.cli.drill;

import io.seawall.lab.RedisServer;

/** Where each run gets its Redis from, unless its storm has a {@link RedisFault}. */
public interface Redis {
  /** Provides Redis for a run whose keys all have this namespace in their names. */
  Session open(String namespace);

  /**
   * One run's use of Redis. Closing it leaves nothing of the run behind.
   *
   * @param writerUri for the node that {@link Stage#commitAndDie} starts
   */
  record Session(
      String uri, String writerUri, Runnable cleanUp, Runnable beginFault, Runnable endFault)
      implements AutoCloseable {
    /** On a Redis that must not be broken. */
    public Session(String uri, Runnable cleanUp) {
      this(uri, cleanUp, Session::refuse, Session::refuse);
    }

    /** With one address for all nodes. */
    public Session(String uri, Runnable cleanUp, Runnable beginFault, Runnable endFault) {
      this(uri, uri, cleanUp, beginFault, endFault);
    }

    private static void refuse() {
      throw new DrillException("a storm may break Redis only if its plan has a RedisFault");
    }

    @Override
    public void close() {
      cleanUp.run();
    }
  }

  /** A new server for every run. */
  static Redis ownServers() {
    return namespace -> {
      RedisServer server = RedisServer.start();
      return new Session(server.uri(), server::close);
    };
  }

  /** The user's server, which is checked now. */
  static Redis at(String uri) {
    return new BorrowedRedis(uri);
  }
}
