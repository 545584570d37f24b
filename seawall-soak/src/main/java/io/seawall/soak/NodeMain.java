package io.seawall.soak;

import io.seawall.LoadRejectedException;
import io.seawall.RedisSettings;
import io.seawall.soak.Event.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * A node's process. It writes its events to standard output, and ends when standard input does, so
 * it cannot outlive the process that started it.
 */
final class NodeMain {
  /** The system property that makes all writers call {@code invalidate} after their commits. */
  static final String NO_INTENTS = "soak.noIntents";

  private static final int READERS_PER_CACHE = 2;
  private static final int WRITERS = 2;
  private static final int STALLING_WRITERS = 3;
  private static final int BURST_WRITERS = 30;
  private static final long BURST = Time.SECOND;
  private static final long FAREWELL = 20 * Time.SECOND;

  private final Node node;
  private final Random seeds;
  private final List<Thread> callers = new ArrayList<>();
  private volatile boolean stopping;

  private NodeMain(Node node, long seed) {
    this.node = node;
    seeds = new Random(seed);
  }

  /** Takes the node's number, a seed, the database's file and Redis's URIs. */
  public static void main(String[] args) throws IOException, InterruptedException {
    RedisSettings redis = RedisSettings.of(List.of(args).subList(3, args.length));
    Node node =
        new Node(
            Integer.parseInt(args[0]),
            !Boolean.getBoolean(NO_INTENTS),
            redis,
            new Database(Path.of(args[2])),
            new Recorder(new FileOutputStream(FileDescriptor.out)));
    new NodeMain(node, Long.parseLong(args[1])).run();
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same build.
  private void run() throws IOException, InterruptedException {
    // A class that is first initialized on a full heap stays broken, so use a report's classes now.
    daemon(() -> failure(Time.now(), new IllegalStateException())).join();
    node.sample();
    daemon(this::sampleForever);
    for (Subject cache : Subject.values()) {
      for (int i = 0; i < READERS_PER_CACHE; i++) {
        repeat(new Reader(node, cache, new Random(seeds.nextLong()))::step);
      }
    }
    for (int i = 0; i < WRITERS; i++) {
      repeat(new Writer(node, new Random(seeds.nextLong()))::step);
    }
    repeat(new Flood(node, new Random(seeds.nextLong()))::step);
    for (int i = 0; i < STALLING_WRITERS; i++) {
      repeatUntil(Time.NEVER, new Writer(node, new Random(seeds.nextLong()))::stalledStep);
    }
    for (int order = System.in.read(); order >= 0; order = System.in.read()) {
      obey(Order.values()[order]);
    }
    stopping = true;
    long start = Time.now();
    for (Thread caller : callers) {
      TimeUnit.NANOSECONDS.timedJoin(caller, start + FAREWELL - Time.now());
      if (caller.isAlive()) {
        String text = "a call never returned: " + Arrays.toString(caller.getStackTrace());
        node.recorder.record(new Failure(node.id, start, Time.now(), false, text));
      }
    }
  }

  private void obey(Order order) {
    if (order == Order.FILL_HEAP) {
      long start = Time.now();
      new Ballast().fillHeapFor(Time.SECOND);
      node.recorder.record(new Event.FullHeap(node.id, start, Time.now()));
      return;
    }
    for (int i = 0; i < BURST_WRITERS; i++) {
      repeatUntil(Time.now() + BURST, new Writer(node, new Random(seeds.nextLong()))::burstStep);
    }
  }

  private void sampleForever() {
    Runnable sample = node::sample;
    while (true) {
      Time.sleep(Timeline.SAMPLE_INTERVAL);
      attempt(sample);
    }
  }

  /** The node waits for these callers before it ends. */
  private void repeat(Runnable step) {
    callers.add(repeatUntil(Time.NEVER, step));
  }

  private Thread repeatUntil(long time, Runnable step) {
    return daemon(
        () -> {
          while (!stopping && Time.now() < time) {
            attempt(step);
          }
        });
  }

  private void attempt(Runnable step) {
    long start = Time.now();
    try {
      step.run();
    } catch (RuntimeException | Error thrown) {
      report(start, thrown);
    }
  }

  private void report(long start, Throwable thrown) {
    while (true) {
      try {
        node.recorder.record(failure(start, thrown));
        return;
      } catch (OutOfMemoryError full) {
        Time.sleep(100 * Time.MILLI);
      }
    }
  }

  private Failure failure(long start, Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    boolean gaveUp =
        cause instanceof LoadRejectedException rejection
            && (rejection.reason() == LoadRejectedException.Reason.SOURCE_BUSY
                || rejection.reason() == LoadRejectedException.Reason.SLOW_LOAD);
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    String text = trace.toString().lines().limit(30).collect(Collectors.joining("\n"));
    return new Failure(node.id, start, Time.now(), gaveUp, text);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
