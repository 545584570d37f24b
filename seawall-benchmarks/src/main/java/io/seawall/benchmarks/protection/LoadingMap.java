package io.seawall.benchmarks.protection;

import io.seawall.cli.drill.Contender.Setup;
import io.seawall.cli.drill.Row;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RLocalCachedMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.map.MapLoader;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.api.options.LocalCachedMapOptions.ReconnectionStrategy;

/**
 * Redisson's {@code RLocalCachedMap} with a {@code MapLoader}, which loads under a lock for each
 * key. Outside the paid edition its entries in Redis have no life of their own, so the whole map
 * expires one {@code ttl} after its first load.
 *
 * <p>{@code storeCacheMiss} stays off: a failed load reads as null, which would then be kept.
 */
final class LoadingMap implements RedissonPeer.Rows, MapLoader<String, Row> {
  private final Setup setup;
  private final Predicate<String> mayExist;
  private final RLocalCachedMap<String, Row> map;

  /** Keys that this node has loaded, and whose caller has yet to set the map's expiry. */
  private final Set<String> loaded = ConcurrentHashMap.newKeySet();

  LoadingMap(RedissonClient client, Setup setup, Predicate<String> mayExist) {
    this.mayExist = mayExist;
    this.setup = setup;
    map =
        client.getLocalCachedMap(
            LocalCachedMapOptions.<String, Row>name(setup.namespace())
                .loader(this)
                .timeToLive(setup.ttl())
                .reconnectionStrategy(ReconnectionStrategy.CLEAR));
  }

  @Override
  public @Nullable Row get(String key) {
    if (!map.cachedKeySet().contains(key) && !mayExist.test(key)) {
      return null;
    }
    Row row = map.get(key);
    if (loaded.remove(key)) {
      map.expireIfNotSetAsync(setup.ttl());
    }
    return row;
  }

  @Override
  public void remove(String key) {
    map.fastRemove(key);
  }

  @Override
  public @Nullable Row load(String key) {
    loaded.add(key);
    try {
      return setup.loader().load(key);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Iterable<String> loadAllKeys() {
    return setup.keys();
  }
}
