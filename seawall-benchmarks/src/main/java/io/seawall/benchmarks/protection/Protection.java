package io.seawall.benchmarks.protection;

import io.seawall.cli.contender.Contenders;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Drill;
import io.seawall.cli.drill.Redis;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.storm.Storms;
import io.seawall.cli.storm.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs each storm on Seawall and on every peer. */
public final class Protection {
  /** A stack trace for each failed read would slow a peer down, and bury the progress. */
  private static final List<String> LOGGERS =
      List.of(
          "com.alicp",
          "org.redisson",
          "org.springframework",
          "io.lettuce",
          "io.netty",
          "io.seawall");

  private static final Duration LIMIT = Duration.ofSeconds(15);
  private static final Duration QUICK_LIMIT = Duration.ofSeconds(4);
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  private Protection() {}

  /** Hands the table to {@code markdown}, and returns whether no peer won a storm. */
  public static boolean run(boolean quick, Consumer<String> markdown, Consumer<String> progress)
      throws InterruptedException {
    LOGGERS.forEach(name -> System.setProperty("org.slf4j.simpleLogger.log." + name, "off"));
    List<Storm> storms = quick ? Storms.brief() : Storms.all(Trace.generated());
    List<Standing> standings = new ArrayList<>();
    try (Database database = Database.embedded()) {
      Drill drill = new Drill(Redis.ownServers(), database, progress);
      if (!quick) {
        // The drill's own rehearsal has no limit. The last storm, a replay, warms as well.
        standing(drill, storms.get(storms.size() - 1), WARM_UP);
      }
      for (Storm storm : storms) {
        standings.add(standing(drill, storm, quick ? QUICK_LIMIT : LIMIT));
      }
    }
    markdown.accept(Standing.table(standings));
    return standings.stream().allMatch(Standing::isMet);
  }

  static Standing standing(Drill drill, Storm storm, Duration limit) throws InterruptedException {
    List<Score> scores = new ArrayList<>();
    for (Contender contender : contenders(storm)) {
      TimedWrites timed = new TimedWrites(contender);
      StormResult result = drill.run(new Bounded(storm, limit), List.of(timed));
      scores.add(Score.of(result.runs().get(0), timed.slowestMillis()));
    }
    return new Standing(storm.name(), scores.get(0), scores.subList(1, scores.size()));
  }

  /** Seawall comes first. Where it gets a filter, so does every peer that has one. */
  static List<Contender> contenders(Storm storm) {
    List<Contender> drilled = Contenders.of(storm);
    boolean filtered = storm.name().equals(Storms.PENETRATION);
    String extra = filtered ? " + filter" : "";
    return List.of(
        drilled.get(drilled.size() - 1),
        new JetCachePeer(),
        new RedissonPeer("Redisson" + extra, LoadingMap::new, filtered),
        new SpringPeer("Spring Data Redis", false),
        new SpringPeer("Spring Data Redis, locking", true),
        new RedissonPeer("Cache-aside + lock" + extra, LockedAside::new, filtered));
  }
}
