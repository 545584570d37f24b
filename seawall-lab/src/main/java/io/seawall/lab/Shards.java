package io.seawall.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;

/** The servers behind a {@link RestrictedEndpoint}. */
public final class Shards {
  private static final int SLOTS = 16_384;

  private final Servers servers;
  private final List<String> config;
  private volatile List<RedisServer> primaries;
  private volatile List<RedisServer> replicas = List.of();

  Shards(Servers servers, int count, List<String> config) {
    this.servers = servers;
    this.config = config;
    primaries = servers.start(count, config, null);
  }

  public List<RedisServer> primaries() {
    return primaries;
  }

  /** Gives each primary a replica. */
  public void addReplicas() {
    List<RedisServer> added = servers.start(primaries.size(), config, null);
    for (int i = 0; i < added.size(); i++) {
      added.get(i).call("REPLICAOF", Ports.HOST, primaries.get(i).port());
    }
    replicas = added;
    awaitReplicas();
  }

  /** Lets the replicas catch up, and then keeps every later write from them. */
  public void holdReplication() {
    awaitReplicas();
    replicas.forEach(replica -> replica.call("REPLICAOF", "NO", "ONE"));
  }

  /** Puts the replicas in their primaries' place, with whatever they have received. */
  public void failOver() {
    replicas.forEach(replica -> replica.call("REPLICAOF", "NO", "ONE"));
    primaries = replicas;
  }

  RedisServer primaryOf(byte[] key) {
    return primaries.get(slotOf(key) % primaries.size());
  }

  RedisServer replicaOf(byte[] key) {
    return replicas.get(slotOf(key) % replicas.size());
  }

  /** As in Redis Cluster: the CRC-16 of the key, or of its hash tag. */
  static int slotOf(byte[] key) {
    String text = new String(key, ISO_8859_1);
    int open = text.indexOf('{');
    int close = text.indexOf('}', open + 1);
    String hashed = open >= 0 && close > open + 1 ? text.substring(open + 1, close) : text;
    int crc = 0;
    for (int i = 0; i < hashed.length(); i++) {
      crc ^= hashed.charAt(i) << 8;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc << 1) ^ ((crc & 0x8000) == 0 ? 0 : 0x1021);
      }
    }
    return crc & (SLOTS - 1);
  }

  private void awaitReplicas() {
    for (int i = 0; i < replicas.size(); i++) {
      primaries.get(i).awaitCopiedBy(List.of(replicas.get(i)));
    }
  }
}
