package io.seawall.lab;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stands between Redis clients and a server on loopback, and breaks the link on demand. It reads
 * the protocol to act on whole messages, so it cannot carry TLS.
 */
public final class FaultProxy implements AutoCloseable {
  private enum Admission {
    FORWARD,
    SWALLOW,
    REFUSE
  }

  private final ServerSocket listener;
  private final int serverPort;
  private final Faults faults = new Faults();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private Admission admission = Admission.FORWARD;
  private int accepted;

  private FaultProxy(ServerSocket listener, int serverPort) {
    this.listener = listener;
    this.serverPort = serverPort;
  }

  /** Starts a proxy to the server on this loopback port. */
  public static FaultProxy to(int port) {
    try {
      FaultProxy proxy =
          new FaultProxy(new ServerSocket(0, 512, InetAddress.getLoopbackAddress()), port);
      daemon(proxy::acceptUntilClosed).start();
      return proxy;
    } catch (IOException e) {
      throw new LabException("cannot listen on " + Ports.HOST, e);
    }
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String uri() {
    return "redis://" + Ports.HOST + ":" + port();
  }

  /** Closes every connection, and each new one as soon as it is made. */
  public synchronized void cut() {
    admission = Admission.REFUSE;
    links.forEach(Link::close);
  }

  /** Swallows the traffic of present and new connections, and closes none. */
  public synchronized void blackHole() {
    admission = Admission.SWALLOW;
    silenceExisting();
  }

  /** Swallows the traffic of the present connections, like a firewall that has forgotten them. */
  public synchronized void silenceExisting() {
    links.forEach(Link::silence);
  }

  /** Swallows the traffic of the present connections that have subscribed to a channel. */
  public synchronized void silenceSubscribers() {
    links.stream().filter(Link::isSubscriber).forEach(Link::silence);
  }

  /** Closes the present connections that have subscribed to a channel. */
  public synchronized void cutSubscribers() {
    links.stream().filter(Link::isSubscriber).forEach(Link::close);
  }

  /** Delays every message by this long in each direction, so a round trip takes twice as much. */
  public void delay(Duration oneWay) {
    faults.delay = oneWay;
  }

  /** Limits each connection to this many bytes a second in each direction. */
  public void throttle(long bytesPerSecond) {
    faults.bytesPerSecond = bytesPerSecond;
  }

  /** Keeps all requests from the server until {@link #release}. */
  public void holdRequests() {
    holdRequestsFrom("");
  }

  /** Holds the first request that has this text in an argument, and all requests after it. */
  public void holdRequestsFrom(String requestText) {
    faults.requests.holdFrom(requestText);
  }

  /** Keeps all replies from the clients until {@link #release}. */
  public void holdReplies() {
    holdRepliesFrom("");
  }

  /** Holds the first reply to a request that has this text, and all replies after it. */
  public void holdRepliesFrom(String requestText) {
    faults.replies.holdFrom(requestText);
  }

  /** Waits until a request or a reply is being held. */
  public void awaitHeld() {
    Wait.until(
        "a message is held", () -> faults.requests.isHolding() || faults.replies.isHolding());
  }

  /** Delivers what was held, in order, and holds no more. */
  public void release() {
    faults.requests.release();
    faults.replies.release();
  }

  /**
   * Drops one whole reply on a connection that has not subscribed. The connection stays open, so a
   * client that keeps using it takes each later reply for the one before.
   */
  public void dropNextReply() {
    dropNextReplyTo("");
  }

  /** Like {@link #dropNextReply}, for the next reply to a request that has this text. */
  public void dropNextReplyTo(String requestText) {
    faults.dropReplyTo(requestText);
  }

  /** Ends every fault. Connections whose traffic was swallowed are closed; the others go on. */
  public synchronized void restore() {
    admission = Admission.FORWARD;
    faults.delay = Duration.ZERO;
    faults.bytesPerSecond = 0;
    faults.dropReplyTo(null);
    links.forEach(Link::restore);
    release();
  }

  /** How many connections clients have made, counting those that {@link #cut} closed at once. */
  public synchronized int connectionsAccepted() {
    return accepted;
  }

  /** The upper-case names of the commands that clients have sent, delivered or not. */
  public Set<String> commandsSeen() {
    return Set.copyOf(faults.commandsSeen);
  }

  @Override
  public void close() {
    closeSocket(listener);
    cut();
  }

  private void acceptUntilClosed() {
    try {
      while (true) {
        admit(listener.accept());
      }
    } catch (IOException e) {
      close();
    }
  }

  private synchronized void admit(Socket client) {
    accepted++;
    if (admission == Admission.REFUSE) {
      closeSocket(client);
      return;
    }
    Link link = new Link(client, faults, links::remove);
    if (admission == Admission.SWALLOW) {
      link.silence();
    }
    links.add(link);
    link.connect(serverPort);
  }

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "fault-proxy");
    thread.setDaemon(true);
    return thread;
  }

  static void closeSocket(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
