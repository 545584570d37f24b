package io.seawall.cli.drill;

import io.seawall.lab.RedisServer;

/** Where each run gets its Redis from. */
public interface Redis {
  /** Provides Redis for a run whose keys all have this namespace in their names. */
  Session open(String namespace);

  /** One run's use of Redis. Closing it leaves nothing of the run behind. */
  record Session(String uri, Runnable cleanUp) implements AutoCloseable {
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
