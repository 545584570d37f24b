package io.seawall.internal.redis;

import java.util.concurrent.CompletableFuture;

/**
 * A connected primary. It may have come back with old data, so recovery first inspects it, then
 * catches up with the log, and only then trusts it with entries. A new connection is a new server.
 */
public final class Server {
  final Address address;
  final BatchingConnection pipeline;
  private volatile boolean inspected;
  private volatile boolean trusted;

  Server(Address address, BatchingConnection pipeline) {
    this.address = address;
    this.pipeline = pipeline;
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

  /** Runs a script on this very connection. */
  public CompletableFuture<Reply> run(Script script, byte[] key, Object... arguments) {
    return send(new RedisOp.Eval(script, key, arguments));
  }

  CompletableFuture<Reply> send(RedisOp.Eval run) {
    pipeline.enqueue(run);
    pipeline.flush();
    return run.reply;
  }

  boolean isInspected() {
    return inspected;
  }

  boolean isOpen() {
    return !pipeline.closed().isDone();
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
