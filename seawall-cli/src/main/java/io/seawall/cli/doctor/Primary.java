package io.seawall.cli.doctor;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The questions that the doctor can put to one primary. None of them writes. */
final class Primary {
  /** A proxy refuses INFO, but passes on a script that calls it. */
  private static final String INFO = "return redis.call('INFO')";

  /** Whether the caller may run the command in ARGV, which is not run. Redis has this since 7.0. */
  private static final String MAY = "return redis.acl_check_cmd(unpack(ARGV)) and 1 or 0";

  private final RedisCommands<String, String> redis;

  /** The key by which a proxy finds this primary, or none if it is reached directly. */
  private final String[] route;

  private final Map<String, String> info = new HashMap<>();
  private String infoRefusal = "INFO does not show it";

  Primary(RedisCommands<String, String> redis, String... route) {
    this.redis = redis;
    this.route = route;
    try {
      String text = isProxied() ? redis.eval(INFO, ScriptOutputType.VALUE, route) : redis.info();
      text.lines()
          .map(line -> line.split(":", 2))
          .filter(field -> field.length == 2)
          .forEach(field -> info.put(field[0], field[1]));
    } catch (RedisCommandExecutionException refused) {
      infoRefusal = "INFO was refused (" + refused.getMessage() + ")";
    }
  }

  /** A field of INFO, or null if {@link #whyNoInfo}. */
  @Nullable String info(String field) {
    return info.get(field);
  }

  String whyNoInfo() {
    return infoRefusal;
  }

  /** How many replicas have the data. One that is still copying it cannot take over. */
  long replicas() {
    return info.entrySet().stream()
        .filter(it -> it.getKey().startsWith("slave") && it.getValue().contains("state=online"))
        .count();
  }

  /** A setting, or null where CONFIG is disabled, denied or behind a proxy. */
  @Nullable String config(String name) {
    try {
      return isProxied() ? null : redis.configGet(name).get(name);
    } catch (RedisCommandExecutionException refused) {
      return null;
    }
  }

  /**
   * Whether a user, or else the one who is signed in, may run a command.
   *
   * @throws RedisCommandExecutionException if Redis will not say
   */
  boolean allows(@Nullable String user, List<String> command) {
    if (user == null) {
      return redis.eval(MAY, ScriptOutputType.BOOLEAN, route, command.toArray(String[]::new));
    }
    String[] arguments = command.stream().skip(1).toArray(String[]::new);
    return "OK".equals(redis.aclDryRun(user, command.get(0), arguments));
  }

  private boolean isProxied() {
    return route.length > 0;
  }
}
