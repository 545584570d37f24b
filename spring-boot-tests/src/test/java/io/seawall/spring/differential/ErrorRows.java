package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.LoggingCacheErrorHandler;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** An application that has a CacheErrorHandler gets answers where its cache fails. */
final class ErrorRows {
  static class Handling implements CachingConfigurer {
    final Set<Object> failedReads = ConcurrentHashMap.newKeySet();

    @Override
    public CacheErrorHandler errorHandler() {
      return new LoggingCacheErrorHandler() {
        @Override
        public void handleCacheGetError(RuntimeException failure, Cache cache, Object key) {
          failedReads.add(cache.getName());
        }

        @Override
        public void handleCachePutError(
            RuntimeException failure, Cache cache, Object key, Object value) {}
      };
    }
  }

  static class RedisManager {
    @Bean
    RedisCacheManager cacheManager(RedisConnectionFactory connections) {
      return RedisCacheManager.builder(BootLine.immediateWriter(connections)).build();
    }
  }

  static class Articles {
    @Cacheable({"archive", "articles"})
    public String find(String id) {
      return "text";
    }
  }

  /** As an entity is whose equals and toString read an association after its session has closed. */
  static final class Detached {
    @Override
    public boolean equals(Object other) {
      throw new IllegalStateException("no session");
    }

    @Override
    public int hashCode() {
      throw new IllegalStateException("no session");
    }

    @Override
    public String toString() {
      throw new IllegalStateException("no session");
    }
  }

  static final class Unreadable implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException {
      throw new InvalidObjectException("cannot be read");
    }
  }

  private ErrorRows() {}

  static Stream<Row> all() {
    return Stream.of(
        answers("a key that throws", Detached::new, "text"),
        answers("a key without equals or toString", Object::new, "text"),
        answers("a value whose readObject throws", () -> "key", new Unreadable()),
        answers("a value that is a Thread", () -> "key", new Thread()),
        Application.onOwnManager(Handling.class, RedisManager.class, Articles.class)
            .with("seawall.take-over=articles")
            .row(
                "the error handler is asked when one of a method's two caches fails",
                ErrorRows::damagedEntry));
  }

  private static Row answers(String name, Supplier<?> key, Object value) {
    Finder finder = Finder.returning(Object.class);
    Row.Script script =
        trial -> {
          Trial.Check read =
              () ->
                  assertThat(finder.find(trial.first(), key.get(), () -> value))
                      .hasSameClassAs(value);
          trial.judge(Aspect.MISS, read);
          trial.judge(Aspect.HIT, read);
        };
    return Application.onBootsManager(Handling.class)
        .row("with an error handler, a call answers despite " + name, script, finder.type());
  }

  private static void damagedEntry(Trial trial) {
    String id = Trial.newKey();
    Fleet.REDIS.call("SET", "archive::" + id, "not a serialized object");
    trial.judge(
        Aspect.MISS, () -> assertThat(trial.bean(Articles.class).find(id)).isEqualTo("text"));
    trial.judge(
        Aspect.HANDLER_ASKED,
        () -> assertThat(trial.bean(Handling.class).failedReads).contains("archive"));
  }
}
