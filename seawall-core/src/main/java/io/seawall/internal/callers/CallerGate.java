package io.seawall.internal.callers;

import io.seawall.Ban;
import io.seawall.CallerStats;
import io.seawall.CallerStatus;
import io.seawall.Callers;
import io.seawall.Refusal;
import io.seawall.Refusal.Reason;
import io.seawall.internal.callers.ClientIdCache.Caller;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Decides on each request from memory: the allow list, then the bans, then the rate limit. */
public final class CallerGate implements Callers {
  private final CallerRules rules;
  private final NodeClock clock;
  private final ClientIdCache clientIds;
  private final UsageTable usageTable;
  private final BanList bans;
  private final @Nullable UseExchange useExchange;
  private final @Nullable BanExchange banExchange;
  private final LongAdder admitted = new LongAdder();
  private final LongAdder rateLimited = new LongAdder();
  private final LongAdder banned = new LongAdder();
  private final LongAdder automaticBans = new LongAdder();

  public CallerGate(
      CallerRules rules,
      NodeClock clock,
      KeySpace keySpace,
      @Nullable Redis redis,
      IntSupplier liveNodes) {
    this.rules = rules;
    this.clock = clock;
    clientIds = new ClientIdCache(rules);
    usageTable = new UsageTable(rules, clock);
    bans = new BanList(rules, clock);
    useExchange =
        redis == null
            ? null
            : new UseExchange(redis, keySpace.own("use"), usageTable, liveNodes, rules.reportTtl());
    banExchange = redis == null ? null : new BanExchange(redis, keySpace.own("bans"), bans, clock);
  }

  /**
   * Synchronizes with Redis, without waiting for it. One thread calls this every few milliseconds.
   */
  public void maintain() {
    if (useExchange != null && banExchange != null) {
      bans.removeExpired();
      banExchange.maintain(clock.uptime());
      useExchange.maintain(clock.uptime());
    }
  }

  /** Completes once the bans that Redis holds are in force on this node. */
  public CompletableFuture<Void> loaded() {
    return banExchange == null ? Futures.done() : banExchange.loaded;
  }

  public @Nullable String currentCaller() {
    return rules.identity().get();
  }

  /** Counts the read of one key. Invalid and filtered keys count as absent. */
  public void noteRead(String caller, boolean absent) {
    if (rules.absentLimit() == null) {
      return;
    }
    Caller client = clientIds.find(caller);
    if (client.allowed()) {
      return;
    }
    OptionalLong badWindow = usageTable.read(client.id(), absent);
    if (badWindow.isPresent() && bans.banAutomatically(client.target(), badWindow.getAsLong())) {
      automaticBans.increment();
    }
  }

  @Override
  public @Nullable Refusal admit(String caller) {
    Caller client = clientIds.find(Objects.requireNonNull(caller, "caller"));
    Refusal refusal = client.allowed() ? null : check(client);
    if (refusal == null) {
      admitted.increment();
    }
    return refusal;
  }

  @Override
  public void ban(String target) {
    setManualBan(ClientId.parseStrictly(target, rules.ipv6Prefix()), NodeClock.FOREVER);
  }

  @Override
  public void ban(String target, Duration time) {
    if (Objects.requireNonNull(time, "time").compareTo(Duration.ofMillis(1)) < 0) {
      throw new IllegalArgumentException("A ban's time must be at least 1 ms, not " + time);
    }
    setManualBan(ClientId.parseStrictly(target, rules.ipv6Prefix()), Expiry.millis(time));
  }

  @Override
  public void unban(String target) {
    // A caller may have chosen a name that looks like a mistyped address, and been banned by it.
    setManualBan(ClientId.parse(target, rules.ipv6Prefix()), 0);
  }

  @Override
  public CallerStatus status(String target) {
    ClientId exact = ClientId.parse(target, ClientId.ADDRESS_BITS);
    return new CallerStatus(
        ClientId.parse(target, rules.ipv6Prefix()).toString(),
        exact.isName(),
        clientIds.isAllowed(exact),
        bans.covering(exact));
  }

  @Override
  public List<Ban> bans() {
    return bans.list();
  }

  @Override
  public CallerStats stats() {
    return new CallerStats(
        admitted.sum(),
        rateLimited.sum(),
        banned.sum(),
        automaticBans.sum(),
        bans.count(),
        banExchange == null ? 0 : bans.diff.unsent(),
        usageTable.size());
  }

  private @Nullable Refusal check(Caller client) {
    long now = bans.now();
    BanRecord ban = bans.find(client.exact(), now);
    if (ban != null) {
      banned.increment();
      return new Refusal(
          ban.isAutomatic() ? Reason.AUTOMATIC_BAN : Reason.MANUAL_BAN, ban.remaining(now));
    }
    long wait = rules.rateLimit() == null ? 0 : usageTable.request(client.id());
    if (wait > 0) {
      rateLimited.increment();
      // Rounded up, because the buckets' clock moves in whole milliseconds.
      return new Refusal(Reason.RATE_LIMIT, Duration.ofMillis((wait - 1) / 1_000_000 + 1));
    }
    return null;
  }

  private void setManualBan(ClientId target, long millis) {
    boolean canSend = bans.isOnRedisTime();
    BanRecord record = bans.setManualBan(target, millis);
    if (banExchange != null && canSend) {
      // Redis's own timeout ends the wait.
      Futures.await(banExchange.sendNow(record), NodeClock.FOREVER);
    }
  }
}
