package io.seawall.benchmarks;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One contender's life in a forked JVM, which all of its threads share. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Trial {
  @Param("")
  public String suite;

  @Param("")
  public String contender;

  @Param("false")
  public boolean quick;

  private final List<Reads> threads = new ArrayList<>();
  private Rig rig;
  private Workload workload;
  private long readsBefore;
  private long cpuBefore;

  @Setup
  public void setUp() {
    rig = new Rig(quick);
    workload = Suite.valueOf(suite).contender(contender).setUp().apply(rig);
  }

  @Setup(Level.Iteration)
  public void startIteration() {
    cpuBefore = rig.redis().cpuMicros();
  }

  @TearDown(Level.Iteration)
  public void endIteration() {
    long reads = reads();
    double cpu = rig.redis().cpuMicros() - cpuBefore;
    Figures.report(Metric.REDIS_CPU, cpu / (reads - readsBefore));
    readsBefore = reads;
  }

  @TearDown
  public void tearDown() {
    rig.finish(reads());
  }

  Workload workload() {
    return workload;
  }

  /** Returns the thread's number. */
  synchronized int enrol(Reads thread) {
    threads.add(thread);
    return threads.size() - 1;
  }

  private synchronized long reads() {
    return threads.stream().mapToLong(Reads::count).sum();
  }
}
