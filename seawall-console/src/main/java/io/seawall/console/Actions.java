package io.seawall.console;

import io.seawall.Seawall;
import java.util.function.Function;

/** What an operator can do. Core checks the arguments' meaning, and its messages are passed on. */
final class Actions {
  private final CacheActions caches;
  private final BanActions bans;

  Actions(Seawall seawall) {
    caches = new CacheActions(seawall, seawall.monitor(), new Outcomes(seawall));
    bans = new BanActions(seawall, new Outcomes(seawall));
  }

  Function<Arguments, Object> named(String name) {
    return switch (name) {
      case "look" -> caches::look;
      case "invalidate" -> caches::invalidate;
      case "clear" -> caches::clear;
      case "rebuild-filter" -> caches::rebuildFilter;
      case "bypass" -> caches::bypass;
      case "ban" -> bans::ban;
      case "unban" -> bans::unban;
      default ->
          throw new Refused(
              404,
              "The API has fleet, look, invalidate, clear, rebuild-filter, bypass, ban and unban.");
    };
  }
}
