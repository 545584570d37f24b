package io.seawall.internal.redis;

import java.util.concurrent.CompletableFuture;

/**
 * A connected primary. It may have come back with old data, so recovery first inspects it, then
 * catches up with the change log, and only then marks it as trusted for reading entries. A new
 * connection is a new server.
 */
public final class Server {
  final Address address;
  final BatchingConnection connection;
  private volatile boolean inspected;
  private volatile boolean trusted;

  Server(Address address, BatchingConnection connection) {
    this.address = address;
    this.connection = connection;
  }

  public boolean isTrusted() {
    return trusted && isOpen();
  }

  public void markInspected() {
    inspected = true;
  }

  public void trust() {
    trusted = true;
  }

  public void distrust() {
    inspected = false;
    trusted = false;
  }

  /** Runs a script on this connection, without routing by key. */
  public CompletableFuture<Reply> run(Script script, byte[] key, Object... arguments) {
    return send(new RedisOp.Eval(script, key, arguments));
  }

  CompletableFuture<Reply> send(RedisOp.Eval run) {
    connection.enqueue(run);
    connection.flush();
    return run.reply;
  }

  boolean isInspected() {
    return inspected;
  }

  boolean isOpen() {
    return !connection.closed().isDone();
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
