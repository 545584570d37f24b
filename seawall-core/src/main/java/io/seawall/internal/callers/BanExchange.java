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
 * Synchronizes a {@link BanList} with Redis. Redis only stores ban records in the order of their
 * arrival. The nodes decide which of them count, add those that it lacks, and remove the rest.
 */
final class BanExchange extends SyncTask {
  private static final Script SCRIPT = new Script(BanExchange.class, "bans.lua");
  private static final int PAGE = 1000;
  private static final int MAX_ADDED = 500;
  private static final int FIRST_RECORD = 4;

  /** Completes when this node has first read all the records in Redis. */
  final CompletableFuture<Void> loaded = new CompletableFuture<>();

  private final Redis redis;
  private final byte[] key;
  private final BanList bans;
  private final NodeClock clock;
  private byte[] marker = {};
  private long position;
  private boolean caughtUp;
  private List<BanRecord> removing = List.of();

  BanExchange(Redis redis, byte[] key, BanList bans, NodeClock clock) {
    this.redis = redis;
    this.key = key;
    this.bans = bans;
    this.clock = clock;
  }

  /** Stores a record without waiting for the next exchange, which sends it again if this fails. */
  CompletableFuture<?> sendNow(BanRecord record) {
    return run(new byte[0], 0, 0, List.of(record), List.of());
  }

  @Override
  CompletableFuture<Reply> send() {
    removing = bans.diff.toRemove(PAGE);
    // Nodes add only while they keep up with reading and removing, which bounds Redis's memory.
    boolean mayAdd = caughtUp && removing.size() < PAGE;
    List<BanRecord> adding = mayAdd ? bans.diff.toAdd(MAX_ADDED) : List.of();
    long askedAt = clock.uptime();
    return run(marker, position, PAGE, adding, removing)
        .thenApply(
            reply -> {
              clock.observeRedis(reply.number(0), askedAt);
              return reply;
            });
  }

  @Override
  boolean receive(Reply reply) {
    bans.adoptRedisTime();
    bans.diff.removed(removing);
    if (reply.number(1) == 0) {
      bans.resendAll();
    }
    marker = reply.bytes(2);
    position = reply.number(3);
    for (int i = FIRST_RECORD; i < reply.size(); i++) {
      BanRecord record = BanRecord.read(reply.bytes(i));
      if (record != null) {
        bans.addFromRedis(record);
      }
    }
    caughtUp = reply.size() - FIRST_RECORD < PAGE;
    if (caughtUp) {
      loaded.complete(null);
    }
    return !caughtUp;
  }

  private CompletableFuture<Reply> run(
      byte[] lastMarker, long from, int page, List<BanRecord> add, List<BanRecord> remove) {
    List<Object> arguments =
        new ArrayList<>(
            List.of(lastMarker, from, page, Reply.token(Tokens.next()), add.size(), remove.size()));
    add.forEach(record -> arguments.add(record.toBytes()));
    remove.forEach(record -> arguments.add(record.toBytes()));
    return redis.run(SCRIPT, key, arguments.toArray());
  }
}
