package io.seawall.benchmarks.jmh;

import com.alicp.jetcache.Cache;
import com.alicp.jetcache.MultiLevelCacheBuilder;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.JetCacheClient;
import io.seawall.benchmarks.client.Product;
import java.util.concurrent.TimeUnit;

/** JetCache from its builders, which is its leanest form: no monitor, loader or refresh. */
final class JetCacheSetUps {
  private JetCacheSetUps() {}

  static Workload twoLevels(Rig rig) {
    Cache<String, Product> both =
        MultiLevelCacheBuilder.createMultiLevelCacheBuilder()
            .addCache(
                JetCacheClient.local().buildCache(), JetCacheClient.remote(rig.site()).buildCache())
            .expireAfterWrite(Catalogue.TTL.toSeconds(), TimeUnit.SECONDS)
            .buildCache();
    both.PUT_ALL(Hits.products()).future().toCompletableFuture().join();
    return Hits.fromMemory(rig, both::get);
  }
}
