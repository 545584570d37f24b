package io.seawall.internal.remote;

import io.seawall.internal.model.Futures;
import io.seawall.internal.model.Tokens;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Server;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Watches one Redis process through a mark that the nodes keep on it. Redis acknowledges writes
 * that a failover or a restart then loses, and says nothing; the mark shows that it happened.
 */
public final class Witness {
  /** How far back nodes repeat their writes after a failover. */
  public static final long MEMORY_MILLIS = 60_000;

  private static final Script MARK = new Script(Witness.class, "witness.lua");

  private final byte[] key;
  private final ChangeLog log;
  private final Executor thread;
  private Identity identity = new Identity("", 0);
  private long markedAt;
  private byte[] dealtWith = {};

  /** Who holds the data: the process where the ACL shows it, and else the connection. */
  private record Identity(Object holder, long term) {}

  public Witness(byte[] key, ChangeLog log, Executor thread) {
    this.key = key;
    this.log = log;
    this.thread = thread;
  }

  /**
   * Renews the mark. Runs {@code onTakeover} if another process holds the data than last time, and
   * clears the namespace if the data is older than the nodes can make up for. Completes with false
   * if that clear is still to be done.
   */
  public CompletableFuture<Boolean> check(Server server, Runnable onTakeover) {
    return server
        .run(MARK, key, Reply.token(Tokens.next()), markedAt, dealtWith, MEMORY_MILLIS)
        .thenComposeAsync(
            reply -> {
              String process = reply.text(0);
              long term = reply.bytes(1).length == Long.BYTES ? reply.tokenAt(1) : 0;
              Identity current = new Identity(process.isEmpty() ? server : process, term);
              if (!current.equals(identity)) {
                identity = current;
                onTakeover.run();
              }
              markedAt = reply.number(2);
              byte[] restored = reply.bytes(3);
              if (restored.length == 0) {
                return CompletableFuture.completedFuture(true);
              }
              server.distrust();
              return Futures.succeeds(
                  log.reset(restored).thenRunAsync(() -> dealtWith = restored, thread));
            },
            thread);
  }
}
