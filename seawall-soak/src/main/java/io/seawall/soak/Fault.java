package io.seawall.soak;

import io.seawall.lab.RedisServer;
import io.seawall.soak.Disturbance.Kind;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Something that can go wrong. Its action does the damage, waits, and repairs it. */
record Fault(String name, Consumer<Scene> action) {
  /** A name that is none of a topology's faults. */
  static final class Unknown extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Unknown(String name, List<Fault> known) {
      super(
          "--fault must be one of %s on this topology, but is '%s'"
              .formatted(known.stream().map(Fault::name).toList(), name));
    }
  }

  /** The faults that every topology can have. */
  static List<Fault> common() {
    return List.of(
        new Fault("FLUSHALL", scene -> scene.primary().call("FLUSHALL")),
        new Fault("SCRIPT FLUSH", scene -> scene.primary().call("SCRIPT", "FLUSH")),
        new Fault("eviction under allkeys-lru", Fault::evict),
        new Fault("Redis out of memory", scene -> set(scene, scene.primary(), "maxmemory", 1)),
        new Fault("NOREPLICAS", scene -> set(scene, scene.primary(), "min-replicas-to-write", 9)),
        new Fault("node killed", scene -> scene.fleet.replace(writer(scene, Kind.PROCESS))),
        new Fault(
            "node frozen",
            scene -> scene.fleet.at(writer(scene, Kind.PROCESS)).freeze(scene.length)),
        new Fault("heap full", scene -> scene.fleet.at(writer(scene, Kind.HEAP)).fillHeap()));
  }

  /** Returns the place of a victim that has writes under way, each at another point. */
  private static int writer(Scene scene, Kind kind) {
    int place = scene.victim(kind);
    scene.fleet.at(place).give(Order.BURST_OF_WRITES);
    Time.sleep(scene.random.nextLong(300 * Time.MILLI, 600 * Time.MILLI));
    return place;
  }

  /** Leaves room for about half of the data. */
  private static void evict(Scene scene) {
    RedisServer server = scene.primary();
    long used = Long.parseLong(server.info("memory").getOrDefault("used_memory", ""));
    long keys = (Long) Objects.requireNonNull(server.call("DBSIZE"));
    server.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
    set(scene, server, "maxmemory", used - 150 * keys);
    server.call("CONFIG", "SET", "maxmemory-policy", "noeviction");
  }

  private static void set(Scene scene, RedisServer server, String setting, long value) {
    server.call("CONFIG", "SET", setting, value);
    scene.hold();
    server.call("CONFIG", "SET", setting, 0);
  }
}
