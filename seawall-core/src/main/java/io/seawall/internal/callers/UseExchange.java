package io.seawall.internal.callers;

import io.seawall.internal.callers.UsageReport.Use;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/**
 * Tells the other nodes what callers have used here, and charges callers for what they have used
 * there. A report that cannot be sent is dropped, so nobody is charged for an outage afterwards.
 */
final class UseExchange extends SyncTask {
  private static final Script SCRIPT = new Script(UseExchange.class, "use.lua");
  private static final int ROUNDS_KEPT = 10;

  private final Redis redis;
  private final byte[] key;
  private final UsageTable usageTable;
  private final IntSupplier liveNodes;
  private final long reportTtl;
  private final long node = Tokens.next();
  private int serial;
  private long position;

  UseExchange(
      Redis redis, byte[] key, UsageTable usageTable, IntSupplier liveNodes, long reportTtl) {
    this.redis = redis;
    this.key = key;
    this.usageTable = usageTable;
    this.liveNodes = liveNodes;
    this.reportTtl = reportTtl;
  }

  @Override
  CompletableFuture<Reply> send() {
    int nodes = liveNodes.getAsInt();
    List<Use> uses =
        usageTable.takeUnreported(Math.max(1, UsageTable.MAX_CALLERS_PER_ROUND / nodes));
    byte[] report = uses.isEmpty() ? new byte[0] : new UsageReport(node, serial++, uses).toBytes();
    return redis.run(SCRIPT, key, position, report, ROUNDS_KEPT * nodes, reportTtl);
  }

  @Override
  boolean receive(Reply reply) {
    position = reply.number(0);
    for (int i = 1; i < reply.size(); i++) {
      UsageReport report = UsageReport.read(reply.bytes(i));
      // After a lost reply, a node reads its own report.
      if (report.node() != node) {
        report.uses().forEach(usageTable::charge);
      }
    }
    return false;
  }
}
