package io.seawall.internal.redis;

import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A connected primary. It may have come back with old data, so recovery first probes and inspects
 * it, then catches up with the change log, and only then marks it as trusted for reading entries. A
 * new connection is a new server.
 */
public final class Server {
  final Address address;
  final BatchingConnection connection;

  /** Follows the server's clock, but only where scripts cannot read that themselves. */
  final NodeClock clock = new NodeClock();

  private volatile @Nullable Capabilities capabilities;
  private volatile boolean inspected;
  private volatile boolean trusted;
  private volatile boolean refusesStaging;

  Server(Address address, BatchingConnection connection) {
    this.address = address;
    this.connection = connection;
  }

  public Capabilities capabilities() {
    return Objects.requireNonNullElse(capabilities, Capabilities.UNKNOWN);
  }

  public boolean isProbed() {
    return capabilities != null;
  }

  void adopt(Capabilities found, boolean clustered) {
    BatchingMode merging = found.oneProcess() ? BatchingMode.READS_AND_SCRIPTS : BatchingMode.READS;
    connection.configure(
        clustered ? BatchingMode.NONE : merging, found.allows(OptionalCommand.TIME) ? null : clock);
    capabilities = found;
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
    return run(script, key, arguments, () -> false);
  }

  CompletableFuture<Reply> run(
      Script script, byte[] key, Object[] arguments, BooleanSupplier superseded) {
    Capabilities known = capabilities;
    return known == null
        ? CompletableFuture.failedFuture(RedisFailure.notConnected())
        : send(new RedisOp.Eval(script.without(known.refused()), key, arguments, superseded));
  }

  /**
   * Falls back on the plain call if the value did not arrive, or the server refuses the staged one.
   */
  CompletableFuture<Reply> runStaged(
      StagedCall call, RedisOp.Eval plain, BooleanSupplier superseded) {
    var staged =
        new RedisOp.Eval(
            call.script().without(capabilities().refused()),
            plain.key,
            call.arguments(),
            superseded);
    staged.otherKeys = List.of(call.stagingKey());
    connection.enqueue(new RedisOp.Stage(call.stagingKey(), call.value()));
    return send(staged)
        .handle(
            (reply, failure) -> {
              if (failure == null && reply.number(0) != -1) {
                return CompletableFuture.completedFuture(reply);
              }
              if (failure != null && RedisFailure.of(failure).isRefusal()) {
                refusesStaging = true;
              }
              // As any call that is sent again, it is dropped if a later write has come.
              plain.withSource = true;
              connection.resent.incrementAndGet();
              return send(plain);
            })
        .thenCompose(reply -> reply);
  }

  boolean mayStage() {
    return isProbed() && !refusesStaging;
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
