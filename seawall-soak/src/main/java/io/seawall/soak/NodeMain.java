package io.seawall.soak;

import io.seawall.LoadRejectedException;
import io.seawall.RedisSettings;
import io.seawall.soak.Event.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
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
  private static final int READERS_PER_CACHE = 2;
  private static final int WRITERS = 2;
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
            redis,
            new Database(Path.of(args[2])),
            new Recorder(new FileOutputStream(FileDescriptor.out)));
    new NodeMain(node, Long.parseLong(args[1])).run();
  }

  private void run() throws IOException, InterruptedException {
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
    System.in.transferTo(OutputStream.nullOutputStream());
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

  private void sampleForever() {
    while (true) {
      Time.sleep(Timeline.SAMPLE_INTERVAL);
      node.sample();
    }
  }

  private void repeat(Runnable step) {
    callers.add(
        daemon(
            () -> {
              while (!stopping) {
                attempt(step);
              }
            }));
  }

  private void attempt(Runnable step) {
    long start = Time.now();
    try {
      step.run();
    } catch (RuntimeException | Error thrown) {
      Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
      boolean gaveUp =
          cause instanceof LoadRejectedException rejection
              && (rejection.reason() == LoadRejectedException.Reason.SOURCE_BUSY
                  || rejection.reason() == LoadRejectedException.Reason.SLOW_LOAD);
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      String text = trace.toString().lines().limit(30).collect(Collectors.joining("\n"));
      node.recorder.record(new Failure(node.id, start, Time.now(), gaveUp, text));
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
