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
  private static final long DISCOVERY_MILLIS = 500;
  private static final int REDIRECTION_LIMIT = 3;

  private final ConnectionFactory connectionFactory;
  private final Topology topology;
  private final Executor linkThread;
  private final Consumer<RedisFailure> onError;
  private final Consumer<RedisFailure> onWarning;
  private final Map<Address, Server> servers = new HashMap<>();
  private final Set<Address> connecting = new HashSet<>();
  private boolean discovering;
  private long lastAttemptAt = -DISCOVERY_MILLIS;
  private volatile boolean redirected;
  private volatile Routes routes = Routes.NONE;

  ConnectionManager(
      ConnectionFactory connectionFactory,
      Topology topology,
      Executor linkThread,
      Consumer<RedisFailure> onError,
      Consumer<RedisFailure> onWarning) {
    this.connectionFactory = connectionFactory;
    this.topology = topology;
    this.linkThread = linkThread;
    this.onError = onError;
    this.onWarning = onWarning;
  }

  Routes routes() {
    return routes;
  }

  void maintain(long uptime) {
    boolean degraded = redirected || !routes.allConnected();
    if (uptime - lastAttemptAt < (degraded ? RETRY_MILLIS : DISCOVERY_MILLIS)) {
      return;
    }
    lastAttemptAt = uptime;
    // Try the last known primaries even while discovery fails.
    connectMissing();
    if (!discovering && (degraded || routes.slotMap.canChange())) {
      discovering = true;
      redirected = false;
      topology
          .discover()
          .whenCompleteAsync(
              (slotMap, failure) -> {
                discovering = false;
                if (failure == null) {
                  applySlotMap(slotMap);
                } else {
                  (routes.allConnected() ? onWarning : onError).accept(RedisFailure.of(failure));
                }
              },
              linkThread);
    }
  }

  /** Drops every connection, and forgets the attempts that are under way. */
  void restart() {
    for (Server server : servers.values()) {
      server.connection.close(new RedisFailure("the heap ran out"));
    }
    servers.clear();
    routes = new Routes(routes.slotMap, servers);
    connecting.clear();
    discovering = false;
  }

  private void applySlotMap(SlotMap slotMap) {
    // All proxies are equivalent, so a connection that works is kept.
    boolean keepCurrent =
        !slotMap.canChange() && !routes.slotMap.canChange() && routes.allConnected();
    if (keepCurrent || slotMap.equals(routes.slotMap)) {
      return;
    }
    Routes before = routes;
    // A connection that was probed as a standalone server's would merge reads across slots.
    boolean sameKind = slotMap.clustered() == before.slotMap.clustered();
    servers.keySet().retainAll(sameKind ? Set.copyOf(slotMap.owners()) : Set.of());
    routes = new Routes(slotMap, servers);
    for (Server server : before.servers.values()) {
      if (!servers.containsKey(server.address)) {
        server.connection.close(new RedisFailure("no longer a primary"));
      }
    }
    connectMissing();
  }

  private void connectMissing() {
    for (Address address : routes.primaries) {
      if (!address.equals(Address.UNASSIGNED)
          && !servers.containsKey(address)
          && connecting.add(address)) {
        connectionFactory
            .server(address)
            .whenCompleteAsync(
                (connection, failure) -> {
                  connecting.remove(address);
                  if (failure != null) {
                    onError.accept(RedisFailure.of(failure));
                  } else if (routes.primaries.contains(address) && !servers.containsKey(address)) {
                    onConnected(address, connection);
                  } else {
                    ConnectionFactory.close(connection);
                  }
                },
                linkThread);
      }
    }
  }

  private void onConnected(Address address, StatefulRedisConnection<byte[], byte[]> lettuce) {
    BatchingConnection connection = new BatchingConnection(lettuce, this::onErrorReply);
    Server server = new Server(address, connection);
    servers.put(address, server);
    routes = new Routes(routes.slotMap, servers);
    connection.closed().thenAcceptAsync(reason -> onClosed(server, reason), linkThread);
  }

  private void onClosed(Server server, RedisFailure reason) {
    LOG.debug("Closed the connection to Redis at {}: {}", server, reason.getMessage());
    if (servers.remove(server.address, server)) {
      routes = new Routes(routes.slotMap, servers);
      onError.accept(reason);
    }
  }

  /** Tells whether the operation was sent elsewhere. Runs on an I/O thread. */
  private boolean onErrorReply(RedisOp op, RedisFailure error) {
    boolean redirection = error.code().equals("MOVED") || error.code().equals("ASK");
    if (redirection) {
      redirected = true;
    }
    if (op.probing || (op.optional && error.refusesCredentials())) {
      return false;
    }
    if (redirection && redirect(op, error)) {
      return true;
    }
    onWarning.accept(error);
    return false;
  }

  /** Follows "MOVED slot host:port" or "ASK slot host:port". */
  private boolean redirect(RedisOp op, RedisFailure error) {
    Server target = routes.named(error.words()[2]);
    // Scripts also go to a server that is not yet trusted: to become so, it needs a log poll.
    if (target == null
        || !(op instanceof RedisOp.Eval ? target.isInspected() : target.isTrusted())
        || op.redirections++ >= REDIRECTION_LIMIT) {
      return false;
    }
    op.asking = error.code().equals("ASK");
    target.connection.enqueue(op);
    target.connection.flush();
    return true;
  }
}
