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
 * blocks or throws, and both fail at once while the key's server is known to be away.
 */
public final class Redis implements AutoCloseable {
  /** Enough keys to hit each of eight hidden shards, 998 times in 1,000. */
  private static final int KEYS_BEHIND_A_PROXY = 64;

  private static final int KEY_SEARCH_LIMIT = 1 << 18;
  private static final int KEYS_PER_ORDER = 128;

  private final RedisConfig config;
  private final ConnectionFactory dialer;
  private final ConnectionManager supervisor;
  private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

  /**
   * {@code thread} is the link thread, which also calls {@link #maintain} and {@code onTrouble}.
   */
  public Redis(RedisConfig config, Executor thread, Consumer<RedisFailure> onTrouble) {
    this.config = config;
    dialer = new ConnectionFactory(config);
    supervisor = new ConnectionManager(dialer, Topologies.of(config, dialer), thread, onTrouble);
  }

  /** Reads at least one key, from trusted servers only. */
  public CompletableFuture<MultiGetResult> get(List<CacheKey> keys) {
    Routes routes = supervisor.routes();
    MultiGetResult readings = new MultiGetResult(keys.size());
    // On Cluster each key has a way of its own.
    int step = routes.layout.clustered() ? 1 : KEYS_PER_ORDER;
    for (int i = 0; i < keys.size(); i += step) {
      RedisOp read = new RedisOp.Get(keys.subList(i, Math.min(i + step, keys.size())), readings, i);
      Server server = routes.ownerOf(keys.get(i).bytes());
      if (server != null && server.isTrusted()) {
        server.pipeline.enqueue(read);
      } else {
        read.fail(RedisFailure.notConnected());
      }
    }
    for (Server server : routes.servers.values()) {
      server.pipeline.flush();
    }
    return readings.complete;
  }

  /** Runs a script on the key's server, trusted or not. */
  public CompletableFuture<Reply> run(Script script, byte[] key, Object... arguments) {
    return runInOrder(script, key, arguments, () -> false);
  }

  /**
   * The same, for a script that must not land after a later one. If a server refuses it, for want
   * of the script or of the slot, it is sent again only while it is not {@code superseded}, and
   * else fails.
   */
  public CompletableFuture<Reply> runInOrder(
      Script script, byte[] key, Object[] arguments, BooleanSupplier superseded) {
    Server server = supervisor.routes().ownerOf(key);
    return server == null
        ? CompletableFuture.failedFuture(RedisFailure.notConnected())
        : server.send(new RedisOp.Eval(script, key, arguments, superseded));
  }

  public boolean hasInspected(byte[] key) {
    Server server = supervisor.routes().ownerOf(key);
    return server != null && server.isInspected();
  }

  public boolean trusts(byte[] key) {
    Server server = supervisor.routes().ownerOf(key);
    return server != null && server.isTrusted();
  }

  public boolean holds(Server server, byte[] key) {
    return server.equals(supervisor.routes().ownerOf(key));
  }

  public Collection<Server> servers() {
    return supervisor.routes().servers.values();
  }

  /** How many primaries there are, connected or not. */
  public int primaries() {
    return supervisor.routes().primaries.size();
  }

  /** Picks, from an endless row of names, one for each Redis process behind the connection. */
  public List<byte[]> keyOnEachShard(Server server, IntFunction<byte[]> names) {
    Routes routes = supervisor.routes();
    return IntStream.range(0, KEY_SEARCH_LIMIT)
        .takeWhile(i -> server.isOpen())
        .mapToObj(names)
        .filter(key -> server.equals(routes.ownerOf(key)))
        .limit(config.behindProxy() ? KEYS_BEHIND_A_PROXY : 1)
        .toList();
  }

  /** Behind a proxy the subscription never comes alive: proxies hang up on {@code SUBSCRIBE}. */
  public Subscription subscribe(byte[] channel, Runnable onMessage) {
    Subscription subscription = new Subscription(dialer, supervisor, channel, onMessage);
    if (!config.behindProxy()) {
      subscriptions.add(subscription);
    }
    return subscription;
  }

  /** Replaces lost connections and follows the topology. */
  public void maintain(long uptime) {
    supervisor.maintain(uptime);
    subscriptions.forEach(subscription -> subscription.maintain(uptime));
  }

  /** Counts time against connections that owe a reply. */
  public void watch(long elapsedMillis) {
    servers().forEach(server -> server.pipeline.watch(elapsedMillis, config.timeoutMillis()));
  }

  @Override
  public void close() {
    servers().forEach(server -> server.pipeline.close(RedisFailure.notConnected()));
    dialer.close();
  }
}
