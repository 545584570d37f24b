package io.seawall.lab;

import java.io.IOException;
import java.net.Socket;

/** A connection that sends and receives in separate steps. */
final class Client implements AutoCloseable {
  private final Socket socket;
  private final Resp replies;

  Client(int port) throws IOException {
    socket = new Socket(Ports.HOST, port);
    replies = new Resp(socket.getInputStream());
  }

  void send(Object... args) throws IOException {
    socket.getOutputStream().write(Resp.request(args));
  }

  String reply() throws IOException {
    socket.setSoTimeout(10_000);
    return Resp.text(replies.next().value);
  }

  /** For replies that should not come. */
  String replySoon() throws IOException {
    socket.setSoTimeout(100);
    return Resp.text(replies.next().value);
  }

  String call(Object... args) throws IOException {
    send(args);
    return reply();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
