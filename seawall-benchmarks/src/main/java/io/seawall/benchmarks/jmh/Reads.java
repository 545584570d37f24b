package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.report.Validity;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The one timed loop, and one thread's place in it. A fork has one contender, so JIT inlines it.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Reads {
  private String[] keys;
  private Function<String, ? extends @Nullable Object> read;
  private boolean present;
  private int stride;
  private int place;
  private long count;

  /**
   * An odd stride visits every key. Each thread has another, or two that met would travel together,
   * and a cache that merges reads of one key would do half the work.
   */
  @Setup
  public void join(Trial trial) {
    Workload workload = trial.workload();
    keys = workload.keys().toArray(String[]::new);
    Validity.verify(Integer.bitCount(keys.length) == 1, "the number of keys is a power of two");
    read = workload.read();
    present = workload.present();
    stride = 2 * trial.enrol(this) + 1;
    place = new Random(stride).nextInt(keys.length);
  }

  @Benchmark
  public @Nullable Object read() {
    count++;
    place = (place + stride) & (keys.length - 1);
    Object value = read.apply(keys[place]);
    if ((value != null) != present) {
      throw new IllegalStateException("Unexpected " + value + " for " + keys[place]);
    }
    return value;
  }

  long count() {
    return count;
  }
}
