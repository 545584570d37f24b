package io.seawall.internal.redis;

import io.lettuce.core.api.StatefulRedisConnection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one connection to each primary. Its state belongs to the link thread; other threads see
 * only the {@link Routes} that it publishes.
 */
final class ConnectionManager {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectionManager.class);
  private static final long RETRY_MILLIS = 200;
  private static final long SURVEY_MILLIS = 500;
  private static final int REDIRECTION_LIMIT = 3;

  private final ConnectionFactory dialer;
  private final Topology topology;
  private final Executor thread;
  private final Consumer<RedisFailure> onTrouble;
  private final Map<Address, Server> servers = new HashMap<>();
  private final Set<Address> dialing = new HashSet<>();
  private boolean discovering;
  private long askedAt = -SURVEY_MILLIS;
  private volatile boolean redirected;
  private volatile Routes routes = Routes.NONE;

  ConnectionManager(
      ConnectionFactory dialer,
      Topology topology,
      Executor thread,
      Consumer<RedisFailure> onTrouble) {
    this.dialer = dialer;
    this.topology = topology;
    this.thread = thread;
    this.onTrouble = onTrouble;
  }

  Routes routes() {
    return routes;
  }

  void maintain(long uptime) {
    boolean troubled = redirected || !routes.allConnected();
    if (uptime - askedAt < (troubled ? RETRY_MILLIS : SURVEY_MILLIS)) {
      return;
    }
    askedAt = uptime;
    // The last known layout is worth a try even while nobody answers questions about it.
    connectMissing();
    if (!discovering && (troubled || routes.layout.moves())) {
      discovering = true;
      redirected = false;
      topology
          .discover()
          .whenCompleteAsync(
              (layout, failure) -> {
                discovering = false;
                if (failure == null) {
                  adopt(layout);
                } else if (!routes.allConnected()) {
                  onTrouble.accept(RedisFailure.of(failure));
                }
              },
              thread);
    }
  }

  private void adopt(SlotMap layout) {
    // Among proxies every answer is as good as the last, so a connection that works is kept.
    boolean content = !layout.moves() && !routes.layout.moves() && routes.allConnected();
    if (content || layout.equals(routes.layout)) {
      return;
    }
    Routes before = routes;
    // A connection made for a standalone server would gather reads across slots.
    boolean sameKind = layout.clustered() == before.layout.clustered();
    servers.keySet().retainAll(sameKind ? Set.copyOf(layout.owners()) : Set.of());
    routes = new Routes(layout, servers);
    for (Server server : before.servers.values()) {
      if (!servers.containsKey(server.address)) {
        server.pipeline.close(new RedisFailure("no longer a primary"));
      }
    }
    connectMissing();
  }

  private void connectMissing() {
    for (Address address : routes.primaries) {
      if (!address.equals(Address.NOBODY)
          && !servers.containsKey(address)
          && dialing.add(address)) {
        dialer
            .server(address)
            .whenCompleteAsync(
                (connection, failure) -> {
                  dialing.remove(address);
                  if (failure != null) {
                    onTrouble.accept(RedisFailure.of(failure));
                  } else if (routes.primaries.contains(address)) {
                    connected(address, connection);
                  } else {
                    ConnectionFactory.close(connection);
                  }
                },
                thread);
      }
    }
  }

  private void connected(Address address, StatefulRedisConnection<byte[], byte[]> connection) {
    BatchingMode direct =
        routes.layout.clustered() ? BatchingMode.NOTHING : BatchingMode.READS_AND_SCRIPTS;
    BatchingConnection pipeline =
        new BatchingConnection(
            connection,
            topology instanceof ProxyTopology ? BatchingMode.READS : direct,
            this::redirect);
    Server server = new Server(address, pipeline);
    servers.put(address, server);
    routes = new Routes(routes.layout, servers);
    pipeline.closed().thenAcceptAsync(reason -> lost(server, reason), thread);
  }

  private void lost(Server server, RedisFailure reason) {
    LOG.debug("Closed the connection to Redis at {}: {}", server, reason.getMessage());
    if (servers.remove(server.address, server)) {
      routes = new Routes(routes.layout, servers);
      onTrouble.accept(reason);
    }
  }

  /** Follows "MOVED slot host:port" or "ASK slot host:port". Runs on an I/O thread. */
  private boolean redirect(RedisOp order, RedisFailure error) {
    boolean asking = error.code().equals("ASK");
    if (!asking && !error.code().equals("MOVED")) {
      return false;
    }
    redirected = true;
    for (Server target : routes.servers.values()) {
      // Scripts go to a server that is not yet trusted too: earning trust takes a poll of the log.
      if (target.toString().equals(error.words()[2])
          && (order instanceof RedisOp.Eval ? target.isInspected() : target.isTrusted())
          && order.redirections++ < REDIRECTION_LIMIT) {
        order.asking = asking;
        target.pipeline.enqueue(order);
        target.pipeline.flush();
        return true;
      }
    }
    return false;
  }
}
