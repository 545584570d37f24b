package io.seawall.internal.redis;

import io.seawall.internal.entry.CacheKey;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Redis in any topology, as two operations: reading keys, and running a script on one. Neither
 * blocks or throws, and both fail at once while the key's server is known to be down.
 */
public final class Redis implements AutoCloseable {
  /** Enough keys to hit each of eight shards behind a proxy, 998 times in 1,000. */
  private static final int KEYS_BEHIND_A_PROXY = 64;

  private static final int KEY_SEARCH_LIMIT = 1 << 18;
  private static final int KEYS_PER_OP = 128;

  private final RedisConfig config;
  private final ConnectionFactory connectionFactory;
  private final ConnectionManager connectionManager;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

  /** {@code thread} is the link thread, which also calls {@link #maintain} and {@code onError}. */
  public Redis(RedisConfig config, Executor thread, Consumer<RedisFailure> onError) {
    this.config = config;
    connectionFactory = new ConnectionFactory(config);
    connectionManager =
        new ConnectionManager(
            connectionFactory, Topologies.of(config, connectionFactory), thread, onError);
  }

  /** Reads at least one key, from trusted servers only. */
  public CompletableFuture<MultiGetResult> get(List<CacheKey> keys) {
    Routes routes = connectionManager.routes();
    MultiGetResult result = new MultiGetResult(keys.size());
    // On Cluster each key is routed separately.
    int step = routes.slotMap.clustered() ? 1 : KEYS_PER_OP;
    for (int i = 0; i < keys.size(); i += step) {
      RedisOp read = new RedisOp.Get(keys.subList(i, Math.min(i + step, keys.size())), result, i);
      Server server = routes.ownerOf(keys.get(i).bytes());
      if (server != null && server.isTrusted()) {
        server.connection.enqueue(read);
      } else {
        read.fail(RedisFailure.notConnected());
      }
    }
    for (Server server : routes.servers.values()) {
      server.connection.flush();
    }
    return result.complete;
  }

  /** Runs a script on the key's server, trusted or not. */
  public CompletableFuture<Reply> run(Script script, byte[] key, Object... arguments) {
    return runInOrder(script, key, arguments, () -> false);
  }

  /**
   * The same, for a script that must not run after a later one. If a server lacks the script or the
   * slot, the script is sent again unless it is {@code superseded}, in which case it fails.
   */
  public CompletableFuture<Reply> runInOrder(
      Script script, byte[] key, Object[] arguments, BooleanSupplier superseded) {
    Server server = connectionManager.routes().ownerOf(key);
    return server == null
        ? CompletableFuture.failedFuture(RedisFailure.notConnected())
        : server.send(new RedisOp.Eval(script, key, arguments, superseded));
  }

  public boolean hasInspected(byte[] key) {
    Server server = connectionManager.routes().ownerOf(key);
    return server != null && server.isInspected();
  }

  public boolean trusts(byte[] key) {
    Server server = connectionManager.routes().ownerOf(key);
    return server != null && server.isTrusted();
  }

  public boolean holds(Server server, byte[] key) {
    return server.equals(connectionManager.routes().ownerOf(key));
  }

  public Collection<Server> servers() {
    return connectionManager.routes().servers.values();
  }

  /** How many primaries there are, connected or not. */
  public int primaries() {
    return connectionManager.routes().primaries.size();
  }

  /**
   * Picks, from an endless sequence of key names, one for each Redis process behind the connection.
   */
  public List<byte[]> keyOnEachShard(Server server, IntFunction<byte[]> names) {
    Routes routes = connectionManager.routes();
    return IntStream.range(0, KEY_SEARCH_LIMIT)
        .takeWhile(i -> server.isOpen())
        .mapToObj(names)
        .filter(key -> server.equals(routes.ownerOf(key)))
        .limit(config.behindProxy() ? KEYS_BEHIND_A_PROXY : 1)
        .toList();
  }

  /**
   * Behind a proxy the subscription never becomes live: proxies close the connection on {@code
   * SUBSCRIBE}.
   */
  public Subscription subscribe(byte[] channel, Runnable onMessage) {
    Subscription subscription =
        new Subscription(connectionFactory, connectionManager, channel, onMessage);
    if (!config.behindProxy()) {
      subscriptions.add(subscription);
    }
    return subscription;
  }

  /** Replaces lost connections and follows the topology. */
  public void maintain(long uptime) {
    connectionManager.maintain(uptime);
    subscriptions.forEach(subscription -> subscription.maintain(uptime));
  }

  /** Starts over with new connections and I/O threads. Link thread only. */
  public void restart() {
    connectionManager.restart();
    connectionFactory.restart();
  }

  /** Advances the timeout of each connection that is waiting for a reply. */
  public void checkTimeouts(long elapsedMillis) {
    servers()
        .forEach(server -> server.connection.checkTimeout(elapsedMillis, config.timeoutMillis()));
  }

  @Override
  public void close() {
    servers().forEach(server -> server.connection.close(RedisFailure.notConnected()));
    connectionFactory.close();
  }
}
