package io.seawall.lab;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The servers of one topology, which are closed together. */
final class Servers {
  private final List<RedisServer> started = new CopyOnWriteArrayList<>();

  /** Runs the steps that build a topology, and closes what they started if they fail. */
  <T> T setUp(Supplier<T> steps) {
    try {
      return steps.get();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  List<RedisServer> start(int count, List<String> config, @Nullable PrivateCa ca) {
    int first = started.size();
    for (int i = 0; i < count; i++) {
      started.add(RedisServer.start(config, ca));
    }
    return List.copyOf(started.subList(first, first + count));
  }

  RedisServer onPort(long port) {
    return started.stream()
        .filter(server -> server.port() == port)
        .findFirst()
        .orElseThrow(() -> new LabException("no server of this topology has port " + port));
  }

  void close() {
    started.forEach(RedisServer::close);
  }

  static List<RedisServer> running(List<RedisServer> servers) {
    return servers.stream().filter(RedisServer::isRunning).toList();
  }
}
