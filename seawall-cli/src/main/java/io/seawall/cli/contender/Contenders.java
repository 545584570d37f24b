package io.seawall.cli.contender;

import io.seawall.cli.contender.SeawallContender.Extra;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.storm.Storms;
import java.util.List;
import java.util.Set;

/** The caches that the drill compares. */
public final class Contenders {
  /** Seawall with a bulk loader and {@code mergeLoads()}, and without a warm-up. */
  public static final Contender MERGED =
      new SeawallContender("Seawall, merged loads", true, Set.of(Extra.MERGED_LOADS));

  private static final Contender DEFAULT_SOURCE =
      new SeawallContender("Seawall", true, Set.of(Extra.DEFAULT_SOURCE));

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
              new SeawallContender("Seawall + warm-up", true, Set.of(Extra.WARM_UP)),
              MERGED);
      case Storms.MASS_EXPIRY -> List.of(new CacheAside(), new SeawallContender(), MERGED);
      case Storms.SLOW_SOURCE, Storms.DATABASE_HANGS -> List.of(new CacheAside(), DEFAULT_SOURCE);
      case Storms.OVERLOAD ->
          List.of(
              new CacheAside(),
              // Four nodes with one load each are exactly the source's capacity.
              new SeawallContender("Seawall, best fixed limit", false, Set.of(Extra.ONE_LOAD)),
              DEFAULT_SOURCE);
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
