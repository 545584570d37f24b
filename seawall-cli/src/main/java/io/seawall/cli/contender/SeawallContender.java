package io.seawall.cli.contender;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Row;
import io.seawall.cli.drill.Stage;
import java.time.Duration;
import java.util.Objects;

/** Seawall, with its defences at their defaults. */
public final class SeawallContender implements Contender {
  public static final String NAME = "Seawall";

  /** What the default comes to with an ordinary time to live, which the storms cut to seconds. */
  private static final Duration STALE_IF_ERROR = Duration.ofMinutes(5);

  @Override
  public String name() {
    return NAME;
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
            .localSize(setup.keys())
            .staleIfError(STALE_IF_ERROR)
            .build(setup.loader()::load);
    return new Node() {
      @Override
      public Row get(String key) {
        return Objects.requireNonNull(rows.get(key), "an existing row was reported absent");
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
