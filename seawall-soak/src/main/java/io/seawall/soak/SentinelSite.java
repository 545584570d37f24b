package io.seawall.soak;

import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import java.util.List;

/** A primary with two replicas and three sentinels. Each failover is made to lose writes. */
final class SentinelSite implements Site {
  private final SentinelGroup group = SentinelGroup.start();

  @Override
  public List<String> uris(int place) {
    return List.of(group.uri());
  }

  @Override
  public List<RedisServer> primaries() {
    return List.of(group.primary());
  }

  @Override
  public List<Fault> faults() {
    return List.of(
        new Fault("primary killed", scene -> failOver(scene, group::killPrimary)),
        new Fault("ordered failover", scene -> failOver(scene, group::failover)),
        new Fault("split brain", this::splitBrain));
  }

  @Override
  public void close() {
    group.close();
  }

  private void failOver(Scene scene, Runnable promotion) {
    scene.loseWritesAfter(group::holdReplication);
    promotion.run();
    group.heal();
  }

  private void splitBrain(Scene scene) {
    scene.loseUnreplicatedWrites();
    group.splitBrain();
    Time.sleep(Time.SECOND);
    group.heal();
  }
}
