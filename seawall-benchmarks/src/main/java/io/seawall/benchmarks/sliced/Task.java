package io.seawall.benchmarks.sliced;

import static io.seawall.benchmarks.sliced.Claim.EACH_READ_LOADED_ONCE;
import static io.seawall.benchmarks.sliced.Claim.MEMORY_ANSWERED_EACH_READ;
import static io.seawall.benchmarks.sliced.Claim.MOST_READS_WERE_CACHED;
import static io.seawall.benchmarks.sliced.Claim.NOTHING_WAS_LOADED;
import static io.seawall.benchmarks.sliced.Claim.REDIS_ANSWERED_EACH_READ;
import static io.seawall.benchmarks.sliced.Claim.REDIS_SENT_EACH_VALUE;
import static io.seawall.benchmarks.sliced.Claim.REDIS_TOOK_EACH_WRITE;

import io.seawall.benchmarks.client.Client;
import io.seawall.benchmarks.client.Database;
import io.seawall.benchmarks.client.Needs;
import io.seawall.benchmarks.client.Site;
import io.seawall.cli.storm.Trace;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A job, the kind of cache that it runs on, and what must then be true of it. */
record Task(JobMaker maker, List<Claim> claims) {
  /** Builds a client and its job. It runs in the contender's worker. */
  interface JobMaker {
    Prepared prepare(Entrant entrant, Site site, Size size);
  }

  /** A job, and what it works on. */
  record Prepared(Job job, Stage stage) {}

  static final Task HIT = fromRedis(Reads::get);
  static final Task STORE = of(false, Reads::everyRow);
  static final Task FROM_EITHER_TIER = of(true, Reads::get, NOTHING_WAS_LOADED);
  static final Task MISS = of(true, Reads::miss, EACH_READ_LOADED_ONCE);
  static final Task PUT = of(true, Writes::put, REDIS_TOOK_EACH_WRITE, NOTHING_WAS_LOADED);
  static final Task INVALIDATE =
      of(true, Writes::invalidate, REDIS_TOOK_EACH_WRITE, NOTHING_WAS_LOADED);
  static final Task WRITE = of(true, Writes::write, REDIS_TOOK_EACH_WRITE, NOTHING_WAS_LOADED);

  private static final Duration REPLAY_QUERY = Duration.ofMillis(1);

  static Task bulk(int keys) {
    return of(false, stage -> Reads.getAll(stage, keys), REDIS_SENT_EACH_VALUE, NOTHING_WAS_LOADED);
  }

  static Task putBytes(Size size) {
    return of(true, stage -> Writes.putBytes(stage, size.length), REDIS_TOOK_EACH_WRITE);
  }

  static Task fromRedis(Function<Stage, Job> reads) {
    return of(false, reads, REDIS_ANSWERED_EACH_READ, NOTHING_WAS_LOADED);
  }

  static Task fromMemory(Function<Stage, Job> reads) {
    return of(true, reads, MEMORY_ANSWERED_EACH_READ, NOTHING_WAS_LOADED);
  }

  /** Here a query takes time, or a cache that asks the database more would lose nothing by it. */
  static Task replay(Supplier<Trace> source) {
    return new Task(
        (entrant, site, size) -> {
          Trace trace = source.get();
          int rows = trace.keys().size();
          Database database = new Database(size.descriptions(), REPLAY_QUERY);
          Client client = entrant.open().apply(new Needs(site, database, true, rows));
          Stage stage = new Stage(client, database, rows);
          return new Prepared(new Replay(stage, trace), stage);
        },
        List.of(MOST_READS_WERE_CACHED));
  }

  private static Task of(boolean localTier, Function<Stage, Job> job, Claim... claims) {
    return new Task(
        (entrant, site, size) -> {
          Database database = new Database(size.descriptions(), Duration.ZERO);
          Client client = entrant.open().apply(new Needs(site, database, localTier, 0));
          Stage stage = new Stage(client, database, size.rows);
          return new Prepared(job.apply(stage), stage);
        },
        List.of(claims));
  }
}
