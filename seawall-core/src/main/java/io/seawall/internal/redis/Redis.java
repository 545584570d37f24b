package io.seawall.internal.redis;

import io.lettuce.core.cluster.SlotHash;
import io.seawall.internal.entry.CacheKey;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Redis in any topology, as two operations: reading keys, and running a script on one. Neither
 * blocks or throws, and both fail at once while the key's server is known to be down.
 */
public final class Redis implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Redis.class);
  private static final Script READ = new Script(Redis.class, "read.lua");

  /** Enough keys to hit each of eight shards behind a proxy, 998 times in 1,000. */
  private static final int KEYS_BEHIND_A_PROXY = 64;

  private static final int KEY_SEARCH_LIMIT = 1 << 18;
  private static final int KEYS_PER_OP = 128;

  private final RedisConfig config;
  private final ConnectionFactory connectionFactory;
  private final ConnectionManager connectionManager;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
  private volatile Capabilities lastProbed = Capabilities.ALL;

  /**
   * @param thread the link thread, which also calls {@link #maintain}
   * @param onError is told on that thread why a server is not connected
   * @param onWarning is told of every other error, on any thread
   */
  public Redis(
      RedisConfig config,
      Executor thread,
      Consumer<RedisFailure> onError,
      Consumer<RedisFailure> onWarning) {
    this.config = config;
    connectionFactory = new ConnectionFactory(config);
    connectionManager =
        new ConnectionManager(
            connectionFactory,
            Topologies.of(config, connectionFactory),
            thread,
            onError,
            onWarning);
  }

  /** Reads at least one key, from trusted servers only. */
  public CompletableFuture<MultiGetResult> get(List<CacheKey> keys) {
    Routes routes = connectionManager.routes();
    MultiGetResult result = new MultiGetResult(keys.size());
    // On Cluster each key is routed separately.
    int step = routes.slotMap.clustered() ? 1 : KEYS_PER_OP;
    for (int i = 0; i < keys.size(); i += step) {
      RedisOp.Get read =
          new RedisOp.Get(keys.subList(i, Math.min(i + step, keys.size())), result, i);
      Server server = routes.ownerOf(keys.get(i).bytes());
      if (server == null || !server.isTrusted()) {
        read.fail(RedisFailure.notConnected());
      } else if (server.capabilities().readsFromPrimary()) {
        server.connection.enqueue(read);
      } else {
        read.asScripts(READ.without(server.capabilities().refused()))
            .forEach(server.connection::enqueue);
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
        : server.run(script, key, arguments, superseded);
  }

  /** Like {@link #run}, for a key that the user's ACL may forbid. That fails without a warning. */
  public CompletableFuture<Reply> runIfAllowed(Script script, byte[] key, Object... arguments) {
    Server server = connectionManager.routes().ownerOf(key);
    if (server == null || !server.isProbed()) {
      return CompletableFuture.failedFuture(RedisFailure.notConnected());
    }
    var call = new RedisOp.Eval(script.without(server.capabilities().refused()), key, arguments);
    call.optional = true;
    return server.send(call);
  }

  /** Like {@link #runInOrder}, but by the staged call where the server allows that. */
  public CompletableFuture<Reply> runStaged(
      StagedCall call, Script script, byte[] key, Object[] arguments, BooleanSupplier superseded) {
    Server server = connectionManager.routes().ownerOf(key);
    if (server == null || !server.mayStage() || !areOnOneServer(key, call.stagingKey())) {
      return runInOrder(script, key, arguments, superseded);
    }
    var plain =
        new RedisOp.Eval(
            script.without(server.capabilities().refused()), key, arguments, superseded);
    return server.runStaged(call, plain, superseded);
  }

  /** Null unless all keys are on one server. On Cluster a redirection could change the order. */
  public @Nullable Pipeline pipeline(byte[] key) {
    Routes routes = connectionManager.routes();
    Server server = routes.slotMap.clustered() ? null : routes.ownerOf(key);
    return server != null && server.capabilities().oneProcess()
        ? new Pipeline(server.connection)
        : null;
  }

  /** Whether two keys are proven to be on one server, so that one script may name both. */
  public boolean areOnOneServer(byte[] first, byte[] second) {
    Routes routes = connectionManager.routes();
    Server server = routes.ownerOf(first);
    if (server == null) {
      return false;
    }
    return routes.slotMap.clustered()
        ? SlotHash.getSlot(first) == SlotHash.getSlot(second)
        : server.capabilities().oneProcess();
  }

  /** Whether a shard may fail or be replaced while the connection stays open. */
  public boolean mayHideShards() {
    return !lastProbed.oneProcess();
  }

  /**
   * Finds out what a server allows, which must be done before it runs any script. Fails if it lacks
   * something that Seawall needs. {@code names} is an endless sequence of unused keys.
   */
  public CompletableFuture<Void> probe(Server server, IntFunction<byte[]> names) {
    SlotMap slotMap = connectionManager.routes().slotMap;
    return withKeyOn(
            server,
            names,
            key -> new EndpointProbe(server, slotMap, key).run(server.capabilities()))
        .thenAccept(
            found -> {
              if (!found.equals(lastProbed)) {
                LOG.info("Redis at {}: {}", server, found);
              }
              lastProbed = found;
              server.adopt(found, slotMap.clustered());
            });
  }

  /** Reads the clock of a server whose scripts cannot. */
  public CompletableFuture<Void> readClock(Server server, IntFunction<byte[]> names) {
    SlotMap slotMap = connectionManager.routes().slotMap;
    return withKeyOn(server, names, key -> new EndpointProbe(server, slotMap, key).readClock());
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
    int count = server.capabilities().oneProcess() ? 1 : KEYS_BEHIND_A_PROXY;
    return server.isProbed() ? keysOn(server, names).limit(count).toList() : List.of();
  }

  private Stream<byte[]> keysOn(Server server, IntFunction<byte[]> names) {
    Routes routes = connectionManager.routes();
    return IntStream.range(0, KEY_SEARCH_LIMIT)
        .takeWhile(i -> server.isOpen())
        .mapToObj(names)
        .filter(key -> server.equals(routes.ownerOf(key)));
  }

  private <T> CompletableFuture<T> withKeyOn(
      Server server, IntFunction<byte[]> names, Function<byte[], CompletableFuture<T>> step) {
    return keysOn(server, names)
        .findFirst()
        .map(step)
        .orElseGet(() -> CompletableFuture.failedFuture(RedisFailure.notConnected()));
  }

  /** The subscription never becomes live on an endpoint without pub/sub. */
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
