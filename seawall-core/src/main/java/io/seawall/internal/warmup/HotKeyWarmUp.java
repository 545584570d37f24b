package io.seawall.internal.warmup;

import io.seawall.internal.cache.CacheReader;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.ReadContext.Purpose;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies the keys that are hot on the other nodes from Redis into the local tier. It calls no
 * loader: a hot key is in Redis already, and a loader could not serve keys that depend on a tenant.
 *
 * @param hotKeys gives their identities, the hottest first
 */
public record HotKeyWarmUp<K, V>(
    CacheSettings<K, V> settings,
    KeyCodec<K> keys,
    CacheReader<K, V> reader,
    BatchLoader<K, V> loader,
    Supplier<Stream<Object>> hotKeys)
    implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(HotKeyWarmUp.class);

  @Override
  public void run() {
    List<KeyRead<K, V>> reads =
        hotKeys
            .get()
            .limit(settings.localSize())
            .map(key -> KeyRead.<K, V>of(keys.refOfIdentity(key)))
            .toList();
    long copied =
        reader.read(reads, loader, Purpose.PEEK).stream().filter(read -> !read.isPending()).count();
    LOG.info("Cache '{}' has copied {} of the fleet's hot keys", settings.name(), copied);
  }
}
