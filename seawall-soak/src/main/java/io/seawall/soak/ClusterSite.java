package io.seawall.soak;

import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Three primaries with a replica each. */
final class ClusterSite implements Site {
  private static final int SLOTS_TO_MOVE = 3;

  private final RedisCluster cluster = RedisCluster.start();

  @Override
  public List<String> uris(int place) {
    return cluster.seedUris();
  }

  @Override
  public List<RedisServer> primaries() {
    return cluster.primaries();
  }

  @Override
  public List<Fault> faults() {
    return List.of(
        new Fault("primary killed", scene -> failOver(scene, primary -> {})),
        new Fault("primary frozen, then killed", scene -> failOver(scene, ClusterSite::freeze)),
        new Fault("primary killed while its replica is behind", this::loseWrites),
        new Fault("resharding", this::reshard));
  }

  @Override
  public void close() {
    cluster.close();
  }

  private void failOver(Scene scene, Consumer<RedisServer> prelude) {
    RedisServer primary = scene.primary();
    scene.loseUnreplicatedWrites();
    prelude.accept(primary);
    replace(primary);
  }

  private static void freeze(RedisServer primary) {
    primary.freeze();
    Time.sleep(Time.SECOND / 2);
  }

  /** A replica that signs in as a user who does not exist gets no more data. */
  private void loseWrites(Scene scene) {
    RedisServer primary = scene.primary();
    RedisServer replica = cluster.replicasOf(primary).get(0);
    scene.loseUnreplicatedWrites();
    scene.loseWritesAfter(
        () -> {
          replica.call("CONFIG", "SET", "masteruser", "nobody", "masterauth", "wrong");
          primary.call("CLIENT", "KILL", "TYPE", "replica");
        });
    primary.kill();
    replica.call("CONFIG", "SET", "masteruser", "", "masterauth", "");
    replace(primary);
  }

  /** Waits for the promotion before the old primary comes back, empty, as a replica. */
  private void replace(RedisServer primary) {
    primary.kill();
    long deadline = Time.now() + 30 * Time.SECOND;
    while (cluster.primaries().contains(primary)) {
      if (Time.now() > deadline) {
        throw new IllegalStateException("the cluster promoted no replica within 30 s");
      }
      Time.sleep(50 * Time.MILLI);
    }
    cluster.rejoin(primary);
  }

  /** Moves slots that hold keys, and leaves each half-moved for a while. */
  private void reshard(Scene scene) {
    List<RedisServer> primaries = new ArrayList<>(cluster.primaries());
    for (int i = 0; i < SLOTS_TO_MOVE; i++) {
      Collections.shuffle(primaries, scene.random);
      if (primaries.get(0).call("RANDOMKEY") instanceof byte[] key) {
        int slot = cluster.slotOf(key);
        cluster.beginMove(slot, primaries.get(1));
        Time.sleep(scene.length / SLOTS_TO_MOVE);
        cluster.finishMove(slot, primaries.get(1));
      }
    }
  }
}
