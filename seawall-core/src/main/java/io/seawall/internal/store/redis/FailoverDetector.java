package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Server;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches one Redis process through a marker key that the nodes keep on it. Redis acknowledges
 * writes that a failover or a restart then loses, and says nothing; the marker shows that it
 * happened.
 */
public final class FailoverDetector {
  /** How far back nodes repeat their writes after a failover. */
  public static final long MEMORY_MILLIS = 60_000;

  private static final Script MARK = new Script(FailoverDetector.class, "mark.lua");
  private static final Script UNMARK = new Script(FailoverDetector.class, "unmark.lua");

  /** What has become of the data since this node last looked. */
  public enum Finding {
    INTACT,
    /** It may lack recent writes, which the node has to repeat. */
    FAILED_OVER,
    /** It is older than the nodes can repair, and the namespace is still to be cleared. */
    OUTDATED
  }

  private final byte[] key;
  private final ChangeLog log;
  private final Executor thread;
  private final Consumer<String> onReplaced;

  /** Who holds the data: the process where {@code INFO} shows it, and else the connection. */
  private Object holder = "";

  private @Nullable Server askedOn;
  private byte[] epoch = {};
  private long markedAt;
  private byte[] restored = {};
  private byte[] acknowledgedRestart = {};

  public FailoverDetector(byte[] key, ChangeLog log, Executor thread, Consumer<String> onReplaced) {
    this.onReplaced = onReplaced;
    this.key = key;
    this.log = log;
    this.thread = thread;
  }

  public byte[] key() {
    return key;
  }

  /** Renews the marker, and clears the namespace if the data calls for that. */
  public CompletableFuture<Finding> check(Server server, Consumer<Throwable> onFailedClear) {
    return server
        .run(
            MARK,
            key,
            Reply.token(Tokens.next()),
            markedAt,
            epoch,
            acknowledgedRestart,
            MEMORY_MILLIS)
        .whenCompleteAsync(
            (reply, failure) -> {
              // A proxy keeps the connection through a failover, and answers with errors meanwhile.
              if (failure != null && holder instanceof Server) {
                holder = "";
              }
            },
            thread)
        .thenComposeAsync(reply -> evaluate(server, reply, onFailedClear), thread);
  }

  /** Removes the marker. Left behind, it would one day pass for a sign of old data. */
  public CompletableFuture<Reply> remove(Server server) {
    return server.run(UNMARK, key);
  }

  private CompletableFuture<Finding> evaluate(
      Server server, Reply reply, Consumer<Throwable> onFailedClear) {
    Object current = reply.text(0).isEmpty() ? server : reply.text(0);
    boolean intact = current.equals(holder) && Arrays.equals(epoch, reply.bytes(1));
    // A marker that has moved away from a primary that is still in use was only resharded.
    boolean moved = askedOn != null && !askedOn.equals(server) && askedOn.isTrusted();
    if (holder instanceof String process
        && !process.isEmpty()
        && !process.equals(current)
        && !moved) {
      onReplaced.accept(process);
    }
    askedOn = server;
    holder = current;
    epoch = reply.bytes(1);
    markedAt = reply.number(2);
    // Kept here as well, because a server that refuses writes could not note it in the marker.
    restored = reply.bytes(3).length > 0 ? reply.bytes(3) : restored;
    if (Arrays.equals(restored, acknowledgedRestart)) {
      return CompletableFuture.completedFuture(intact ? Finding.INTACT : Finding.FAILED_OVER);
    }
    server.distrust();
    byte[] cause = restored;
    return log.reset(cause)
        .handleAsync(
            (result, failure) -> {
              if (failure != null) {
                onFailedClear.accept(failure);
                return Finding.OUTDATED;
              }
              acknowledgedRestart = cause;
              return Finding.FAILED_OVER;
            },
            thread);
  }
}
