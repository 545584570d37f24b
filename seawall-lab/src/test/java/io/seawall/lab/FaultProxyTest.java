package io.seawall.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
  @AutoClose private final RedisServer redis = RedisServer.start();
  @AutoClose private final FaultProxy proxy = FaultProxy.to(redis.port());
  @AutoClose private Client client;

  @BeforeEach
  void connect() throws IOException {
    client = new Client(proxy.port());
    assertThat(client.call("hello", 3)).contains("proto\n3");
  }

  @Test
  void cutClosesOldAndNewConnectionsUntilRestored() throws IOException {
    proxy.cut();
    assertClosed(client);
    try (Client refused = new Client(proxy.port())) {
      assertClosed(refused);
    }
    proxy.restore();
    assertNewConnectionsWork();
    assertThat(proxy.connectionsAccepted()).isEqualTo(3);
    assertThat(proxy.commandsSeen()).containsExactlyInAnyOrder("HELLO", "PING");
  }

  @Test
  void aBlackHoleHidesEvenTheServersDeath() throws IOException {
    proxy.blackHole();
    redis.kill();
    try (Client late = new Client(proxy.port())) {
      late.send("PING");
      assertSilent(late);
      assertSilent(client);
      proxy.restore();
      assertClosed(late);
    }
  }

  @Test
  void silencingSparesNewConnections() throws IOException {
    proxy.silenceExisting();
    client.send("SET", "k", "v");
    assertSilent(client);
    assertThat(redis.call("GET", "k")).isNull();
    assertNewConnectionsWork();
  }

  @Test
  void subscribersCanBeSingledOut() throws IOException {
    try (Client subscriber = new Client(proxy.port())) {
      subscriber.call("SUBSCRIBE", "news");
      proxy.silenceSubscribers();
      assertThat(client.call("PUBLISH", "news", "lost")).isEqualTo("1");
      assertSilent(subscriber);
      proxy.cutSubscribers();
      assertClosed(subscriber);
      assertThat(client.call("PING")).isEqualTo("PONG");
    }
  }

  @Test
  void delayedRequestsTravelSideBySide() throws IOException {
    proxy.delay(Duration.ofMillis(100));
    long start = System.nanoTime();
    for (int i = 0; i < 1000; i++) {
      client.send("INCR", "n");
    }
    assertThat(client.reply()).isEqualTo("1");
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(200));
    // One after the other, they would need longer than this wait's limit.
    Wait.until("all have arrived", () -> "1000".equals(redis.text("GET", "n")));
  }

  @Test
  void holdsRequestsFromTheOneThatMatches() throws IOException {
    proxy.holdRequestsFrom("second");
    client.call("SET", "k", "first");
    client.send("SET", "k", "second");
    proxy.awaitHeld();
    assertThat(redis.text("GET", "k")).isEqualTo("first");
    proxy.release();
    assertThat(client.reply()).isEqualTo("OK");
  }

  @Test
  void holdsRepliesFromTheOneThatMatches() throws IOException {
    proxy.holdRepliesFrom("second");
    client.send("ECHO", "first");
    client.send("SET", "k", "second");
    proxy.awaitHeld();
    assertThat(redis.text("GET", "k")).isEqualTo("second");
    assertThat(client.reply()).isEqualTo("first");
    assertSilent(client);
    proxy.release();
    assertThat(client.reply()).isEqualTo("OK");
  }

  @Test
  void dropsExactlyOneReply() throws IOException {
    proxy.dropNextReply();
    client.send("CONFIG", "GET", "*");
    assertThat(client.call("ECHO", "next")).isEqualTo("next");
  }

  private void assertNewConnectionsWork() throws IOException {
    try (Client fresh = new Client(proxy.port())) {
      assertThat(fresh.call("PING")).isEqualTo("PONG");
    }
  }

  private static void assertSilent(Client connection) {
    assertThatThrownBy(connection::replySoon).isInstanceOf(SocketTimeoutException.class);
  }

  private static void assertClosed(Client connection) {
    assertThatThrownBy(connection::reply)
        .isInstanceOfAny(EOFException.class, SocketException.class);
  }
}
