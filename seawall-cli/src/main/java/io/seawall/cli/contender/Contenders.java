package io.seawall.cli.contender;

import io.seawall.cli.contender.SeawallContender.Extra;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.storm.Storms;
import java.util.List;
import java.util.Set;

/** The caches that the drill compares. */
public final class Contenders {
  private Contenders() {}

  /** Cache-aside, and Seawall at its defaults. */
  public static List<Contender> usual() {
    return List.of(new CacheAside(), new SeawallContender());
  }

  /** Cache-aside, and then Seawall with the defences that a user would turn on for this storm. */
  public static List<Contender> of(Storm storm) {
    return switch (storm.name()) {
      case Storms.COLD_START ->
          List.of(
              new CacheAside(),
              new SeawallContender("Seawall + warm-up", true, Set.of(Extra.WARM_UP)));
      case Storms.PENETRATION ->
          List.of(
              new CacheAside(),
              // A marker helps only when its key comes again, so this one is promised nothing.
              new SeawallContender("Seawall, markers only", false, Set.of()),
              new SeawallContender("Seawall + filter", true, Set.of(Extra.FILTER)),
              new SeawallContender(
                  "Seawall + filter + limits", true, Set.of(Extra.FILTER, Extra.CALLER_LIMITS)));
      default -> usual();
    };
  }
}
