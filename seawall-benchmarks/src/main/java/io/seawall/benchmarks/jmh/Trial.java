package io.seawall.benchmarks.jmh;

import java.util.ArrayList;
import java.util.List;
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
  public String contest;

  @Param("")
  public String contender;

  @Param("false")
  public boolean quick;

  private final List<Reads> threads = new ArrayList<>();
  private Rig rig;
  private Workload workload;

  @Setup
  public void setUp() {
    rig = new Rig(quick);
    workload = Contests.entrant(contest, contender).setUp().apply(rig);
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
