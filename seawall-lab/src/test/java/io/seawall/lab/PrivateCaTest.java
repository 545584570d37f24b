package io.seawall.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;

class PrivateCaTest {
  @Test
  void aServerIsTrustedUnderBothNamesByItsOwnAuthorityOnly() throws IOException {
    try (PrivateCa ca = PrivateCa.create();
        PrivateCa other = PrivateCa.create();
        RedisServer redis = RedisServer.startTls(ca)) {
      assertThat(redis.text("PING")).isEqualTo("PONG");
      assertThat(ca.caFile()).content().startsWith("-----BEGIN CERTIFICATE-----");
      handshake(ca, "127.0.0.1", redis);
      handshake(ca, "localhost", redis);
      assertThatThrownBy(() -> handshake(other, "localhost", redis))
          .isInstanceOf(SSLHandshakeException.class);
    }
  }

  private static void handshake(PrivateCa trusted, String host, RedisServer redis)
      throws IOException {
    try (SSLSocket socket =
        (SSLSocket) trusted.sslContext().getSocketFactory().createSocket(host, redis.port())) {
      SSLParameters checkingTheName = socket.getSSLParameters();
      checkingTheName.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(checkingTheName);
      socket.startHandshake();
    }
  }
}
