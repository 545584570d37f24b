package io.seawall.shop.storms;

import static java.util.stream.Collectors.toMap;

import io.lettuce.core.RedisClient;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** A button for each storm, above the console. */
@RestController
@ConditionalOnBooleanProperty("shop.storms")
class StormController {
  private final Weather weather;
  private final String ownRedis;

  StormController(Weather weather, @Value("${shop.own-redis:}") String ownRedis) {
    this.weather = weather;
    this.ownRedis = ownRedis;
  }

  @GetMapping(path = "/", produces = MediaType.TEXT_HTML_VALUE)
  Resource page() {
    return new ClassPathResource("storms.html");
  }

  @GetMapping("/storms")
  Map<Storm, Long> secondsLeft() {
    return Stream.of(Storm.values()).collect(toMap(storm -> storm, weather::secondsLeft));
  }

  /** A PUT, which no other site can make a browser send. */
  @PutMapping("/storms/{storm}")
  synchronized Map<Storm, Long> start(@PathVariable Storm storm) {
    if (!weather.has(storm)) {
      if (storm == Storm.REDIS_DOWN) {
        pauseRedis();
      }
      weather.start(storm);
    }
    return secondsLeft();
  }

  private void pauseRedis() {
    if (ownRedis.isEmpty()) {
      throw new ResponseStatusException(
          HttpStatus.CONFLICT, "The shop pauses only a Redis that it started. Leave out --redis.");
    }
    try (RedisClient redis = RedisClient.create(ownRedis)) {
      redis.connect().sync().clientPause(Weather.LENGTH.toMillis());
    }
  }
}
