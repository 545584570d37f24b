package io.seawall.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisServerTest {
  @Test
  void answersCommandsAndCountsThem() {
    try (RedisServer redis = RedisServer.start("--requirepass", "secret")) {
      byte[] binary = {0, '\r', '\n', -1};
      redis.call("SET", "k", binary);

      assertThat(redis.call("GET", "k")).isEqualTo(binary);
      assertThat(redis.call("GET", "missing")).isNull();
      assertThat(redis.call("RPUSH", "list", 1, "two")).isEqualTo(2L);
      assertThat(redis.text("LRANGE", "list", 0, -1)).isEqualTo("1\ntwo");
      assertThatThrownBy(() -> redis.call("INCR", "list")).hasMessageStartingWith("WRONGTYPE");
      assertThat(redis.commandCounts()).containsEntry("get", 2L);
      assertThat(redis.cpuMicros()).isPositive();
    }
  }

  @Test
  void restartsFromASnapshotOrEmpty() {
    try (RedisServer redis = RedisServer.start()) {
      redis.call("SET", "k", "old");
      redis.snapshot();
      redis.call("SET", "k", "new");

      redis.restartFromSnapshot();
      assertThat(redis.text("GET", "k")).isEqualTo("old");
      redis.kill();
      assertThatThrownBy(() -> redis.call("PING")).hasMessageContaining("no answer");
      redis.restart();
      assertThat(redis.text("GET", "k")).isNull();
    }
  }

  @Test
  void aFrozenServerAnswersOnlyOnceThawed() throws Exception {
    try (RedisServer redis = RedisServer.start();
        Client client = new Client(redis.port())) {
      redis.freeze();
      client.send("PING");
      assertThatThrownBy(client::replySoon).isInstanceOf(SocketTimeoutException.class);
      redis.thaw();
      assertThat(client.reply()).isEqualTo("PONG");
    }
  }

  @Test
  void closeLeavesNoProcessAndNoDirectory() {
    RedisServer redis = RedisServer.start();
    long pid = redis.pid();
    Path directory = Path.of(redis.text("CONFIG", "GET", "dir").substring("dir\n".length()));
    redis.freeze();

    redis.close();

    assertThat(ProcessHandle.of(pid)).isEmpty();
    assertThat(directory).doesNotExist();
  }

  @Test
  void passesOverAPortThatIsTaken() throws Exception {
    try (ServerSocket taken =
            new ServerSocket(Ports.next() + 1, 1, InetAddress.getLoopbackAddress());
        RedisServer redis = RedisServer.start()) {
      assertThat(redis.port()).isNotEqualTo(taken.getLocalPort());
      assertThat(redis.text("PING")).isEqualTo("PONG");
    }
  }

  @Test
  void saysWhyItCannotStart(@TempDir Path empty) {
    assertThatThrownBy(() -> RedisServer.start("--no-such-option", "1"))
        .hasMessageContaining("no-such-option");
    assertThatThrownBy(() -> Program.REDIS.pathAmong(empty.toString()))
        .hasMessageContaining("apt-get install redis-server");
  }
}
