package io.seawall.lab;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/**
 * Candidate loopback ports. They lie below the range that systems use for outgoing connections, so
 * no client takes a killed server's port before that server restarts.
 */
final class Ports {
  static final String HOST = "127.0.0.1";

  private static final int FIRST = 12_000;
  private static final int COUNT = 10_000;
  private static final int ATTEMPTS = 20;
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

  private Ports() {}

  /** A port that this JVM has not used lately. Another program may hold it: binding tells. */
  static int next() {
    return FIRST + NEXT.getAndIncrement() % COUNT;
  }

  static void requireFree(int port) {
    try {
      new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    } catch (IOException e) {
      throw new LabException("cannot listen on port " + port, e);
    }
  }

  static boolean accepts(int port) {
    try {
      new Socket(InetAddress.getLoopbackAddress(), port).close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Starts a server, on another port each time that it finds its port taken. */
  static <T> T onFreePort(IntFunction<T> start) {
    for (int attempt = 1; ; attempt++) {
      try {
        return start.apply(next());
      } catch (LabException e) {
        if (attempt == ATTEMPTS || !e.toString().contains("Address already in use")) {
          throw e;
        }
      }
    }
  }
}
