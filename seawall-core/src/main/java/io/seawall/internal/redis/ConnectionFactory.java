package io.seawall.internal.redis;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.ConnectionFuture;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCredentialsProvider;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Opens Lettuce connections, with every option chosen for a cache that must fail fast. */
final class ConnectionFactory implements AutoCloseable {
  private static final int THREADS = 2;
  private static final long CLOSE_MILLIS = 2_000;
  private static final Pattern IP_ADDRESS = Pattern.compile("[\\d.]+|.*:.*");
  private static final Pattern DNS_NAME =
      Pattern.compile("([\\p{Alnum}-]+\\.)*\\p{Alpha}[\\p{Alnum}-]*");

  private final RedisConfig config;
  private final RedisURI template;
  private final SslOptions ssl;
  private volatile RedisClient client;

  /** For cluster members that are announced by their IP addresses. */
  private volatile RedisClient memberClient;

  private final Duration connectTimeout;
  private final Map<StatefulConnection<?, ?>, CompletableFuture<Void>> unclosed =
      new ConcurrentHashMap<>();

  ConnectionFactory(RedisConfig config) {
    this.config = config;
    template = config.seeds().get(0);
    // Connecting takes several round trips, and no caller waits for it.
    connectTimeout = Duration.ofMillis(Math.max(1_500, 4 * config.timeoutMillis()));
    ssl = Objects.requireNonNullElseGet(config.ssl(), SslOptions::create);
    client =
        clientOn(config.resources() != null ? config.resources() : ownResources().build(), ssl);
    memberClient = memberClientBeside(client);
  }

  CompletableFuture<StatefulRedisConnection<byte[], byte[]>> server(Address address) {
    return connect(
        () -> clientFor(address).connectAsync(ByteArrayCodec.INSTANCE, serverUri(address)));
  }

  CompletableFuture<StatefulRedisPubSubConnection<byte[], byte[]>> subscriber(Address address) {
    return connect(
        () -> clientFor(address).connectPubSubAsync(ByteArrayCodec.INSTANCE, serverUri(address)));
  }

  CompletableFuture<StatefulRedisConnection<byte[], byte[]>> sentinel(Address address) {
    RedisURI.Builder uri = uri(address, config.sentinelCredentials());
    return connect(() -> client.connectAsync(ByteArrayCodec.INSTANCE, uri.build()));
  }

  /** Closes a connection, unless that has begun already. */
  static void close(StatefulConnection<?, ?> connection) {
    if (!((RedisChannelHandler<?, ?>) connection).isClosed()) {
      connection.closeAsync();
    }
  }

  @Override
  public void close() {
    // The shutdown would close a second time, with a warning, whatever is still closing.
    List<CompletableFuture<Void>> closings = List.copyOf(unclosed.values());
    unclosed.keySet().forEach(ConnectionFactory::close);
    Futures.await(Futures.all(closings), CLOSE_MILLIS);
    shutDown(client, memberClient);
  }

  /** Closes every connection, and goes on with new I/O threads, since Netty replaces none. */
  void restart() {
    RedisClient old = client;
    RedisClient oldForMembers = memberClient;
    ClientResources before = old.getResources();
    client =
        clientOn(
            ownResources()
                .addressResolverGroup(before.addressResolverGroup())
                .socketAddressResolver(before.socketAddressResolver())
                .nettyCustomizer(before.nettyCustomizer())
                .build(),
            ssl);
    memberClient = memberClientBeside(client);
    unclosed.keySet().forEach(ConnectionFactory::close);
    unclosed.clear();
    Threads.named("shutdown").newThread(() -> shutDown(old, oldForMembers)).start();
  }

  private RedisClient clientOn(ClientResources resources, SslOptions tls) {
    RedisClient created = RedisClient.create(resources);
    created.setOptions(options(tls));
    return created;
  }

  /**
   * Azure's members announce IP addresses, and share a certificate that names only the cluster's
   * host. Java accepts a certificate for the name that it asked for, or for the address it dialled.
   */
  private RedisClient memberClientBeside(RedisClient first) {
    String host = template.getHost();
    if (!template.isSsl() || host == null || !DNS_NAME.matcher(host).matches()) {
      return first;
    }
    Supplier<SSLParameters> askingForHost =
        () -> {
          SSLParameters parameters = ssl.createSSLParameters();
          parameters.setServerNames(List.of(new SNIHostName(host)));
          return parameters;
        };
    return clientOn(first.getResources(), ssl.mutate().sslParameters(askingForHost).build());
  }

  private static ClientResources.Builder ownResources() {
    return DefaultClientResources.builder()
        .ioThreadPoolSize(THREADS)
        .computationThreadPoolSize(THREADS)
        // Else Lettuce times every command whenever Micrometer has put LatencyUtils on
        // the class path, though nothing reads the result.
        .commandLatencyRecorder(CommandLatencyRecorder.disabled());
  }

  /** The user's resources stay open. */
  private void shutDown(RedisClient old, RedisClient oldForMembers) {
    Futures.await(
        oldForMembers.shutdownAsync(0, CLOSE_MILLIS, TimeUnit.MILLISECONDS), CLOSE_MILLIS);
    Futures.await(old.shutdownAsync(0, CLOSE_MILLIS, TimeUnit.MILLISECONDS), CLOSE_MILLIS);
    if (!old.getResources().equals(config.resources())) {
      Futures.await(
          old.getResources().shutdown(0, CLOSE_MILLIS, TimeUnit.MILLISECONDS), CLOSE_MILLIS);
    }
  }

  private RedisClient clientFor(Address address) {
    return IP_ADDRESS.matcher(address.host()).matches() ? memberClient : client;
  }

  private ClientOptions options(SslOptions tls) {
    ClientOptions.Builder options =
        ClientOptions.builder()
            // Lettuce's reconnection resends unanswered commands and backs off for up to 30 s.
            .autoReconnect(false)
            .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
            // BatchingConnection times out whole connections, without a timer per command.
            .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
            // Proxies close the connection on HELLO and CLIENT.
            .protocolVersion(ProtocolVersion.RESP2)
            .socketOptions(SocketOptions.builder().connectTimeout(connectTimeout).build());
    try {
      options.maintNotificationsConfig(MaintNotificationsConfig.disabled());
    } catch (LinkageError olderLettuce) {
      // Lettuce 6, which Spring Boot 3 brings, has no such notifications to turn off.
    }
    return options.sslOptions(tls).build();
  }

  private RedisURI serverUri(Address address) {
    RedisURI.Builder uri = uri(address, config.credentials()).withDatabase(template.getDatabase());
    if (config.credentials() == null) {
      uri.withAuthentication(template);
    }
    if (template.getClientName() != null) {
      uri.withClientName(template.getClientName());
    }
    return uri.build();
  }

  private RedisURI.Builder uri(Address address, @Nullable RedisCredentialsProvider credentials) {
    RedisURI.Builder uri =
        RedisURI.Builder.redis(address.host(), address.port())
            .withSsl(template)
            .withTimeout(connectTimeout)
            .withLibraryName("")
            .withLibraryVersion("");
    return credentials == null ? uri : uri.withAuthentication(credentials);
  }

  /** Reports every failure through the future, also those that Lettuce throws at once. */
  private <T extends StatefulConnection<?, ?>> CompletableFuture<T> connect(
      Supplier<ConnectionFuture<T>> connect) {
    return Futures.watched(
        Futures.attempt(() -> connect.get().toCompletableFuture()).thenApply(this::track));
  }

  private <T extends StatefulConnection<?, ?>> T track(T connection) {
    CompletableFuture<Void> closed = new CompletableFuture<>();
    unclosed.put(connection, closed);
    closed.thenRun(() -> unclosed.remove(connection));
    ((RedisChannelHandler<?, ?>) connection)
        .registerCloseables(new ArrayList<>(), () -> closed.complete(null));
    return connection;
  }
}
