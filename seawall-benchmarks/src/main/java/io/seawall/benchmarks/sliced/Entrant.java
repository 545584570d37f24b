package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.BareClient;
import io.seawall.benchmarks.client.CacheAside;
import io.seawall.benchmarks.client.Client;
import io.seawall.benchmarks.client.JetCacheClient;
import io.seawall.benchmarks.client.Needs;
import io.seawall.benchmarks.client.RedissonMap;
import io.seawall.benchmarks.client.SeawallClient;
import io.seawall.benchmarks.client.SpringDataClient;
import io.seawall.benchmarks.report.Contender;
import java.util.List;
import java.util.function.Function;

/**
 * A contender whose time is given out in slices.
 *
 * @param open builds its client, once for each cell, in its library's JVM
 */
record Entrant(String name, Function<Needs, Client> open) implements Contender {
  static final Entrant SEAWALL = new Entrant("Seawall", SeawallClient::new);
  static final Entrant JETCACHE = new Entrant("JetCache", JetCacheClient::new);
  static final Entrant REDISSON = new Entrant("Redisson", RedissonMap::new);
  static final Entrant SPRING = new Entrant("Spring Data Redis", SpringDataClient::new);
  static final Entrant ASIDE = new Entrant("Cache-aside with a Redisson lock", CacheAside::new);
  static final Entrant BARE = new Entrant("Bare MGET and decoding", BareClient::new);

  static final List<Entrant> PEERS = List.of(JETCACHE, REDISSON, SPRING, ASIDE);
}
