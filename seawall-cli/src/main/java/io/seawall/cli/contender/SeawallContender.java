package io.seawall.cli.contender;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Row;
import io.seawall.cli.drill.Stage;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Seawall, with its defences at their defaults. */
public final class SeawallContender implements Contender {
  /** What the default comes to with an ordinary time to live, which the storms cut to seconds. */
  private static final Duration STALE_IF_ERROR = Duration.ofMinutes(5);

  @Override
  public String name() {
    return "Seawall";
  }

  @Override
  public boolean isJudged() {
    return true;
  }

  @Override
  public Node start(Setup setup) {
    Seawall seawall =
        Seawall.builder()
            .redis(RedisSettings.of(setup.redisUri()).timeout(setup.redisTimeout()))
            .namespace(setup.namespace())
            .source("default", s -> s.maxConcurrentLoads(Database.CONNECTIONS / Stage.NODES))
            .build();
    GuardedCache<String, Row> rows =
        seawall
            .cache("rows", String.class, Row.class)
            .ttl(setup.ttl())
            .localSize(setup.keys().size())
            .staleIfError(STALE_IF_ERROR)
            .build(setup.loader()::load);
    return new Node() {
      @Override
      public @Nullable Row get(String key) {
        return rows.get(key);
      }

      @Override
      public void invalidate(String key) {
        rows.invalidate(key);
      }

      @Override
      public void close() {
        seawall.close();
      }
    };
  }
}
