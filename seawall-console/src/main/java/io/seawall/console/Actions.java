package io.seawall.console;

import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;

/** What an operator can do. Core checks the arguments' meaning, and its messages are passed on. */
final class Actions {
  private final Seawall seawall;

  Actions(Seawall seawall) {
    this.seawall = seawall;
  }

  Function<Arguments, Object> named(String name) {
    return switch (name) {
      case "look" -> this::look;
      case "invalidate" -> this::invalidate;
      case "clear" -> this::clear;
      case "rebuild-filter" -> this::rebuildFilter;
      case "bypass" -> this::bypass;
      case "ban" -> this::ban;
      case "unban" -> this::unban;
      default ->
          throw new Refused(
              404,
              "The API has fleet, look, invalidate, clear, rebuild-filter, bypass, ban and unban.");
    };
  }

  private Object look(Arguments given) {
    given.allowOnly("cache", "key");
    return KeyView.of(seawall.monitor().look(given.cache(), given.text("key")));
  }

  private Object invalidate(Arguments given) {
    given.allowOnly("cache", "key");
    seawall.monitor().invalidate(given.cache(), given.text("key"));
    return done("The key is invalidated.");
  }

  private Object clear(Arguments given) {
    given.allowOnly("cache");
    seawall.monitor().cache(given.cache()).clear();
    return done("The cache is cleared.");
  }

  /** A scan can take minutes, so this does not wait for it. */
  private Object rebuildFilter(Arguments given) {
    given.allowOnly("cache");
    seawall.monitor().cache(given.cache()).rebuildFilter();
    return done("A rebuild is asked for. The filter's age starts again when it is done.");
  }

  private Object bypass(Arguments given) {
    given.allowOnly("cache", "seconds");
    Duration time = given.seconds();
    seawall.monitor().bypass(given.cache(), time);
    return done(time.isZero() ? "The bypass is over." : "The cache is bypassed.");
  }

  private Object ban(Arguments given) {
    given.allowOnly("target", "seconds");
    if (given.has("seconds")) {
      seawall.callers().ban(given.text("target"), given.seconds());
    } else {
      seawall.callers().ban(given.text("target"));
    }
    return done("The ban is in force.");
  }

  private Object unban(Arguments given) {
    given.allowOnly("target");
    seawall.callers().unban(given.text("target"));
    return done("Any ban of exactly this target is lifted.");
  }

  private Object done(String message) {
    RedisState redis = seawall.status().redis();
    boolean away = redis == RedisState.DOWN || redis == RedisState.PARTLY_DOWN;
    return Map.of(
        "message", away ? message + " Other nodes will follow when Redis is back." : message);
  }
}
