package io.seawall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.ValueCodec;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class GetCommandTest {
  private record Product(long id, String name) {}

  private final AtomicReference<String> tenant = new AtomicReference<>();
  @AutoClose private final RedisServer redis = RedisServer.start();

  @AutoClose
  private final Seawall node =
      Seawall.builder()
          .redis(RedisSettings.of(redis.uri()).timeout(Duration.ofSeconds(5)))
          .tenant(tenant::get)
          .build();

  @Test
  void showsAnEntryOfAnUnknownClassUntilItsTagIsInvalidated() {
    products().put(42L, new Product(42, "kettle"));

    Run run = get("products", "42");

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.out())
        .contains(
            "key       seawall:products:42",
            "state     fresh",
            "lifetime  600.0 s",
            "tag       brand: kettle+",
            "without the application's classes")
        .containsPattern("size +[1-9]\\d* bytes");
    assertThat(command("invalidate", "--tag=other").exitCode()).isZero();
    assertThat(get("products", "42").exitCode()).isZero();
    assertThat(command("invalidate", "--tag=other", "--tag=brand: kettle+").exitCode()).isZero();
    assertThat(get("products", "42"))
        .matches(after -> after.exitCode() == 1 && after.out().contains("invalidated"));
  }

  @Test
  void showsTheJdksValuesAndTextButNoControlCharacters() {
    var any = node.cache("any", Object.class, Object.class).build(key -> null);
    any.put("a b+c", Map.of("sizes", List.of(1, 2)));
    any.put(List.of(1L, "red"), "one\033[2J\ntwo");
    any.put(7, null);
    node.cache("json", Long.class, String.class)
        .codec(new Text())
        .build(key -> null)
        .put(1L, "{\"id\":1}");

    assertThat(get("any", "a b+c").out()).contains("value     {sizes=[1, 2]}");
    assertThat(get("any", "list(1,s:red)").out()).contains("value     one\\u001b[2J\\u000atwo");
    assertThat(get("any", "7").out()).contains("seawall:any:i:7", "(no such row)");
    assertThat(get("json", "1").out()).contains("value     {\"id\":1}");
    assertThat(get("any", "8"))
        .matches(run -> run.exitCode() == 1 && run.err().contains("no such entry"));
    any.clear();
    assertThat(get("any", "7").exitCode()).isEqualTo(1);
  }

  @Test
  void aTenantHasItsOwnEntriesAndTags() {
    GuardedCache<Long, Product> products = products();
    for (String name : List.of("acme: ltd", "other")) {
      tenant.set(name);
      products.put(1L, new Product(1, "pan"));
    }

    assertThat(command("invalidate", "--tenant=other", "--tag=brand: pan+").exitCode()).isZero();

    assertThat(get("products", "1").out()).isEmpty();
    assertThat(command("get", "--cache=products", "--tenant=other", "1").out())
        .contains("invalidated");
    assertThat(
            command("get", "--cache=products", "--tenant=acme: ltd", "1")
                .out()
                .lines()
                .filter(line -> line.matches("(state|tag|reads).*")))
        .containsExactly("state     fresh", "tag       brand: pan+");
  }

  private GuardedCache<Long, Product> products() {
    return node.cache("products", Long.class, Product.class)
        .ttl(Duration.ofMinutes(10))
        .jitter(0)
        .tags((id, product) -> List.of("brand: " + product.name() + "+"))
        .build(id -> null);
  }

  private Run get(String cache, String key) {
    return command("get", "--cache=" + cache, key);
  }

  private Run command(String... words) {
    return Run.of(
        Stream.concat(Stream.of(words), Stream.of("--redis=" + redis.uri()))
            .toArray(String[]::new));
  }

  private static final class Text implements ValueCodec<String> {
    @Override
    public byte[] encode(String value) {
      return value.getBytes(UTF_8);
    }

    @Override
    public String decode(byte[] bytes) {
      return new String(bytes, UTF_8);
    }

    @Override
    public String format() {
      return "text";
    }
  }
}
