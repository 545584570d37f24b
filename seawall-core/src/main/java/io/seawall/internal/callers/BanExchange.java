package io.seawall.internal.callers;

import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps a {@link BanList} and Redis alike. Redis only holds rulings in the order of their arrival.
 * The nodes decide which of them count, add those that it lacks, and remove the rest.
 */
final class BanExchange extends SyncTask {
  private static final Script SCRIPT = new Script(BanExchange.class, "bans.lua");
  private static final int PAGE = 1000;
  private static final int MOST_ADDED = 500;
  private static final int FIRST_RULING = 4;

  /** Completes when this node has first read all of Redis's rulings. */
  final CompletableFuture<Void> loaded = new CompletableFuture<>();

  private final Redis redis;
  private final byte[] key;
  private final BanList bans;
  private final NodeClock clock;
  private byte[] mark = {};
  private long position;
  private boolean caughtUp;
  private List<BanRecord> removing = List.of();

  BanExchange(Redis redis, byte[] key, BanList bans, NodeClock clock) {
    this.redis = redis;
    this.key = key;
    this.bans = bans;
    this.clock = clock;
  }

  /** Stores a ruling ahead of the next exchange, which sends it again if this fails. */
  CompletableFuture<?> hurry(BanRecord ruling) {
    return run(new byte[0], 0, 0, List.of(ruling), List.of());
  }

  @Override
  CompletableFuture<Reply> send() {
    removing = bans.backlog.toRemove(PAGE);
    // Nodes add only while they keep up with reading and removing, which bounds Redis's memory.
    boolean mayAdd = caughtUp && removing.size() < PAGE;
    List<BanRecord> adding = mayAdd ? bans.backlog.toAdd(MOST_ADDED) : List.of();
    long askedAt = clock.uptime();
    return run(mark, position, PAGE, adding, removing)
        .thenApply(
            reply -> {
              clock.observeRedis(reply.number(0), askedAt);
              return reply;
            });
  }

  @Override
  boolean receive(Reply reply) {
    bans.adoptRedisTime();
    bans.backlog.removed(removing);
    if (reply.number(1) == 0) {
      bans.doubtRedis();
    }
    mark = reply.bytes(2);
    position = reply.number(3);
    for (int i = FIRST_RULING; i < reply.size(); i++) {
      BanRecord ruling = BanRecord.read(reply.bytes(i));
      if (ruling != null) {
        bans.learn(ruling);
      }
    }
    caughtUp = reply.size() - FIRST_RULING < PAGE;
    if (caughtUp) {
      loaded.complete(null);
    }
    return !caughtUp;
  }

  private CompletableFuture<Reply> run(
      byte[] lastMark, long from, int page, List<BanRecord> add, List<BanRecord> remove) {
    List<Object> arguments =
        new ArrayList<>(
            List.of(lastMark, from, page, Reply.token(Tokens.next()), add.size(), remove.size()));
    add.forEach(ruling -> arguments.add(ruling.toBytes()));
    remove.forEach(ruling -> arguments.add(ruling.toBytes()));
    return redis.run(SCRIPT, key, arguments.toArray());
  }
}
