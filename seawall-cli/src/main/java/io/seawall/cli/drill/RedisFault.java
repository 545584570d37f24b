package io.seawall.cli.drill;

import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;

/** What a storm does to Redis. Each fault starts the servers that it breaks. */
public enum RedisFault {
  NONE {
    @Override
    Redis.Session open(Redis usual, String namespace) {
      return usual.open(namespace);
    }
  },

  /** Begins by killing the server, and ends by restarting it with the data that it had saved. */
  CRASH {
    @Override
    Redis.Session open(Redis usual, String namespace) {
      RedisServer server = RedisServer.start();
      Runnable crash =
          () -> {
            server.snapshot();
            server.kill();
          };
      return new Redis.Session(server.uri(), server::close, crash, server::restartFromSnapshot);
    }
  },

  /**
   * Begins by stopping replication. Ends by killing the primary and waiting until the sentinels
   * have promoted a replica, which lacks every write in between.
   */
  FAILOVER {
    @Override
    Redis.Session open(Redis usual, String namespace) {
      SentinelGroup group = SentinelGroup.start();
      return new Redis.Session(
          group.uri(), group::close, group::holdReplication, group::killPrimary);
    }
  },

  /** Gives a writer a link of its own, and begins by cutting it. */
  WRITER_DIES {
    @Override
    Redis.Session open(Redis usual, String namespace) {
      RedisServer server = RedisServer.start();
      FaultProxy link = FaultProxy.to(server.port());
      Runnable cleanUp =
          () -> {
            link.close();
            server.close();
          };
      return new Redis.Session(server.uri(), link.uri(), cleanUp, link::cut, link::restore);
    }
  };

  abstract Redis.Session open(Redis usual, String namespace);
}
