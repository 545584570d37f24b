package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Tokens;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Finds out once what an endpoint allows, by trying it. A URI does not say whether it leads to
 * Redis or to a proxy, and a proxy does not complain when it sends a key to the wrong shard or a
 * read to a replica. So the probe writes sample keys that are not replicated, and looks for them
 * with {@code MGET}. It finds them only if they went to the right shard, and the primary answers.
 */
final class EndpointProbe {
  private static final Set<OptionalCommand> ALL_OPTIONAL = Set.of(OptionalCommand.values());
  private static final Script OPTIONAL = new Script(EndpointProbe.class, "optional.lua");
  private static final Script REQUIRED = bare("required.lua");
  private static final Script SAMPLE = bare("sample.lua");
  private static final Script CLOCK = bare("clock.lua");
  private static final int SAMPLES = 64;
  private static final long SAMPLE_TTL_MILLIS = 10_000;

  private final Server server;
  private final SlotMap slotMap;
  private final byte[] key;

  /** {@code key} is an unused key of this server. The samples' names begin with it. */
  EndpointProbe(Server server, SlotMap slotMap, byte[] key) {
    this.server = server;
    this.slotMap = slotMap;
    this.key = key;
  }

  /**
   * Fails if the endpoint cannot serve at all. If it merely takes no writes just now, or one of its
   * shards is down, then what was known before still holds.
   */
  CompletableFuture<Capabilities> run(Capabilities before) {
    Set<OptionalCommand> refused = ConcurrentHashMap.newKeySet();
    List<CompletableFuture<?>> steps = new ArrayList<>();
    steps.add(unlessPassing(send(REQUIRED, List.of(key)).thenApply(reply -> true), true));
    for (OptionalCommand command : OptionalCommand.values()) {
      steps.add(
          unlessPassing(allows(command), before.allows(command))
              .thenApply(allowed -> allowed || refused.add(command)));
    }
    CompletableFuture<Capabilities> routing = unlessPassing(routing(), before);
    return Futures.all(steps)
        .thenCompose(done -> refused.contains(OptionalCommand.TIME) ? readClock() : Futures.done())
        .thenCombine(
            routing,
            (done, found) ->
                new Capabilities(
                    found.oneProcess(), found.readsFromPrimary(), Set.copyOf(refused)));
  }

  /** Takes a reading for the scripts that cannot call {@code TIME}. */
  CompletableFuture<Void> readClock() {
    long askedAt = server.clock.uptime();
    return send(CLOCK, List.of(key))
        .thenAccept(reply -> server.clock.observeRedis(reply.number(0), askedAt));
  }

  /** Some proxies search a script's text, and refuse all of it for one command. */
  private CompletableFuture<Boolean> allows(OptionalCommand command) {
    return send(OPTIONAL.without(EnumSet.complementOf(EnumSet.of(command))), List.of(key))
        .thenApply(reply -> reply.number(0) == 1)
        .exceptionallyCompose(
            failure ->
                RedisFailure.of(failure).isRefusal()
                    ? completedFuture(false)
                    : CompletableFuture.failedFuture(failure));
  }

  private CompletableFuture<Capabilities> routing() {
    if (slotMap.direct() && slotMap.clustered()) {
      return completedFuture(Capabilities.ALL);
    }
    // A proxy with one shard would pass this test too, and can gain a second at any time.
    CompletableFuture<Boolean> oneProcess =
        slotMap.direct()
            ? findsSamples(SAMPLES).exceptionally(failure -> false)
            : completedFuture(false);
    return oneProcess.thenCompose(
        proven ->
            proven
                ? completedFuture(Capabilities.ALL)
                : findsSamples(1).thenApply(found -> new Capabilities(false, found, Set.of())));
  }

  private CompletableFuture<Boolean> findsSamples(int keysPerScript) {
    String prefix = new String(key, UTF_8) + ":" + Long.toHexString(Tokens.next()) + ":";
    List<byte[]> samples =
        IntStream.range(0, SAMPLES).mapToObj(i -> (prefix + i).getBytes(UTF_8)).toList();
    return write(samples, keysPerScript, SAMPLE_TTL_MILLIS)
        .thenCompose(
            unreplicated ->
                unreplicated || slotMap.direct() ? read(samples) : completedFuture(false))
        .thenCompose(
            found -> Futures.succeeds(write(samples, keysPerScript, 0)).thenApply(gone -> found));
  }

  /** Completes with whether the samples were kept from the replicas. */
  private CompletableFuture<Boolean> write(List<byte[]> samples, int keysPerScript, long ttl) {
    List<CompletableFuture<Reply>> replies = new ArrayList<>();
    for (int i = 0; i < samples.size(); i += keysPerScript) {
      replies.add(send(SAMPLE, samples.subList(i, i + keysPerScript), ttl));
    }
    return Futures.all(replies)
        .thenApply(done -> replies.stream().allMatch(reply -> reply.join().number(0) == 1));
  }

  /** In many commands, since a proxy may spread them over the primary and its replicas. */
  private CompletableFuture<Boolean> read(List<byte[]> samples) {
    List<CacheKey> keys = samples.stream().map(CacheKey::new).toList();
    MultiGetResult result = new MultiGetResult(keys.size());
    int step = slotMap.clustered() ? 1 : 2;
    for (int i = 0; i < keys.size(); i += step) {
      RedisOp read = new RedisOp.Get(keys.subList(i, i + step), result, i);
      read.probing = true;
      server.connection.enqueue(read);
    }
    server.connection.flush();
    return result.complete.thenApply(
        done ->
            IntStream.range(0, keys.size())
                .mapToObj(result::get)
                .allMatch(value -> value != null && value.length > 0));
  }

  private <T> CompletableFuture<T> unlessPassing(CompletableFuture<T> step, T otherwise) {
    return step.exceptionally(
        failure -> {
          RedisFailure error = RedisFailure.of(failure);
          boolean unknownCluster = error.code().equals("MOVED") && !slotMap.clustered();
          if (error.isRefusal() || unknownCluster || !server.isOpen()) {
            throw error;
          }
          return otherwise;
        });
  }

  private CompletableFuture<Reply> send(Script script, List<byte[]> keys, Object... arguments) {
    RedisOp.Eval eval = new RedisOp.Eval(script, keys.get(0), arguments);
    eval.otherKeys = keys.subList(1, keys.size());
    eval.probing = true;
    return server.send(eval);
  }

  private static Script bare(String file) {
    return new Script(EndpointProbe.class, file).without(ALL_OPTIONAL);
  }
}
