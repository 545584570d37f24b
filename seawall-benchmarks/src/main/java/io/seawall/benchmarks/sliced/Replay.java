package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Client;
import io.seawall.cli.storm.Trace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A trace's requests in their order, round and round, on a filled cache. Chance, the same for every
 * contender, turns some into invalidations of their key and some into reads of a new absent key.
 */
final class Replay implements Job {
  private static final int WRITE_PERCENT = 5;
  private static final int ABSENT_PERCENT = 2;

  private final AtomicLong next = new AtomicLong();
  private final Client client;
  private final String[] keys;
  private final int[] requests;

  Replay(Stage stage, Trace trace) {
    stage.verified();
    client = stage.client();
    keys = Catalogue.keys(stage.rows()).toArray(String[]::new);
    Map<String, Integer> ids = new HashMap<>();
    trace.keys().forEach(key -> ids.put(key, ids.size()));
    requests = trace.requests().stream().mapToInt(ids::get).toArray();
    // In the long run this share of the keys was last written. Starting from a full cache would
    // let a slow contender, which gets less far, show fewer queries.
    SplittableRandom chance = new SplittableRandom(0);
    Arrays.stream(keys)
        .filter(key -> chance.nextInt(100) < WRITE_PERCENT)
        .forEach(client::invalidate);
  }

  /** Takes its place from a shared count, or a thread with many hits would run ahead. */
  @Override
  public int perform(long step) {
    long at = next.getAndIncrement();
    int id = requests[(int) (at % requests.length)];
    int chance = new SplittableRandom(at).nextInt(100);
    if (chance < WRITE_PERCENT) {
      client.invalidate(keys[id]);
      return 1;
    }
    if (chance < WRITE_PERCENT + ABSENT_PERCENT) {
      long absent = Catalogue.FIRST_ABSENT + at;
      return Stage.expect(absent, client.get(Catalogue.key(absent)));
    }
    return Stage.expect(id, client.get(keys[id]));
  }
}
