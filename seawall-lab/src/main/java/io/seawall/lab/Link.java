package io.seawall.lab;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection through a proxy. Each direction has a reader and a writer with a queue
 * between them, so that a delayed message does not add its delay to those behind it.
 */
final class Link {
  /** A message on its way, or with no message the end of the stream. */
  private record Parcel(Resp.@Nullable Message message, String request, long dueNanos) {}

  private interface Task {
    void run() throws IOException, InterruptedException;
  }

  private static final int THROTTLED_CHUNK = 16 * 1024;

  private final Socket client;
  private final Socket server = new Socket();
  private final Faults faults;
  private final Consumer<Link> onClose;
  private final BlockingQueue<Parcel> toServer = new LinkedBlockingQueue<>();
  private final BlockingQueue<Parcel> toClient = new LinkedBlockingQueue<>();
  private final Queue<String> unanswered = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool(FaultProxy::daemon);
  private volatile boolean subscriber;
  private boolean silent;
  private boolean lostTraffic;

  Link(Socket client, Faults faults, Consumer<Link> onClose) {
    this.client = client;
    this.faults = faults;
    this.onClose = onClose;
  }

  synchronized void connect(int serverPort) {
    try {
      server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
    } catch (IOException e) {
      // The client learns that the server is down as it learns of any close: not while silenced.
      if (!swallows()) {
        close();
        return;
      }
    }
    spawn(() -> read(client, toServer, this::onRequest));
    spawn(() -> read(server, toClient, this::onReply));
    spawn(() -> write(toServer, faults.requests, server));
    spawn(() -> write(toClient, faults.replies, client));
  }

  boolean isSubscriber() {
    return subscriber;
  }

  synchronized void silence() {
    silent = true;
  }

  /** TCP never carries on past a gap, so a connection that lost something can only end. */
  synchronized void restore() {
    if (lostTraffic) {
      close();
    } else {
      silent = false;
    }
  }

  synchronized void close() {
    threads.shutdownNow();
    FaultProxy.closeSocket(client);
    FaultProxy.closeSocket(server);
    onClose.accept(this);
  }

  private synchronized boolean swallows() {
    lostTraffic |= silent;
    return silent;
  }

  private void onRequest(Resp.Message message) {
    String request = Resp.text(message.value);
    String command = request.lines().findFirst().orElse("").toUpperCase(Locale.ROOT);
    faults.commandsSeen.add(command);
    if (command.endsWith("SUBSCRIBE")) {
      subscriber = true;
    }
    if (!subscriber) {
      unanswered.add(request);
    }
    toServer.add(parcel(message, request));
  }

  private void onReply(Resp.Message message) {
    String request = message.isPush() ? null : unanswered.poll();
    if (request == null || !faults.takeDrop(request)) {
      toClient.add(parcel(message, Objects.requireNonNullElse(request, "")));
    }
  }

  private Parcel parcel(Resp.@Nullable Message message, String request) {
    return new Parcel(message, request, System.nanoTime() + faults.delay.toNanos());
  }

  private void read(Socket from, Queue<Parcel> queue, Consumer<Resp.Message> handler) {
    try {
      from.setTcpNoDelay(true);
      Resp messages = new Resp(from.getInputStream());
      while (true) {
        handler.accept(messages.next());
      }
    } catch (IOException | NumberFormatException e) {
      queue.add(parcel(null, ""));
    }
  }

  private void write(BlockingQueue<Parcel> queue, Gate gate, Socket to)
      throws IOException, InterruptedException {
    for (Parcel parcel = queue.take(); parcel.message() != null; parcel = queue.take()) {
      NANOSECONDS.sleep(parcel.dueNanos() - System.nanoTime());
      gate.pass(parcel.request());
      if (!swallows()) {
        send(parcel.message().bytes, to);
      }
    }
    if (!swallows()) {
      close();
    }
  }

  private void send(byte[] bytes, Socket to) throws IOException, InterruptedException {
    long rate = faults.bytesPerSecond;
    int step = rate == 0 ? bytes.length : THROTTLED_CHUNK;
    long start = System.nanoTime();
    for (int sent = 0; sent < bytes.length; sent += step) {
      if (rate > 0) {
        NANOSECONDS.sleep(start + sent * 1_000_000_000L / rate - System.nanoTime());
      }
      to.getOutputStream().write(bytes, sent, Math.min(step, bytes.length - sent));
    }
  }

  private void spawn(Task task) {
    threads.execute(
        () -> {
          try {
            task.run();
          } catch (IOException | InterruptedException e) {
            close();
          }
        });
  }
}
