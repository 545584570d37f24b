package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.netty.buffer.ByteBuf;
import io.seawall.internal.entry.CacheKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Orders that leave in one write: turns them into commands, and hands each order its reply. */
final class Batch {
  /** What a batch needs from the connection that sends it. */
  interface Connection {
    /** A number that no other command on this connection has. */
    long nextSerial();

    /** Called on the I/O thread when it encodes a command. */
    void noteIoThread();

    /** Called when a part of a reply arrives. */
    void markResponsive();

    /** Called when Redis replies to an operation with an error. */
    void onErrorReply(RedisOp order, RedisFailure error);

    void close(RedisFailure reason);
  }

  final long madeAt = System.nanoTime();
  private final Connection pipeline;
  private final List<AsyncCommand<byte[], byte[], ?>> commands = new ArrayList<>();
  private CompletableFuture<?> handled = new CompletableFuture<>();

  /** How many commands the I/O thread has taken. */
  private final AtomicInteger encoded = new AtomicInteger();

  /** Reads that are gathered go last, which only makes them newer. */
  Batch(Connection pipeline, List<RedisOp> orders, BatchingMode gathering) {
    this.pipeline = pipeline;
    ScriptBatcher runs = new ScriptBatcher(this::addRuns);
    boolean gathersRuns = gathering == BatchingMode.READS_AND_SCRIPTS && orders.size() > 1;
    List<RedisOp.Get> reads = new ArrayList<>(orders.size());
    for (RedisOp order : orders) {
      if (order.asking) {
        add(CommandType.ASKING, arguments(), List.of(), values -> {});
      }
      if (order instanceof RedisOp.Get read) {
        if (gathering == BatchingMode.NOTHING) {
          addReads(List.of(read));
        } else {
          reads.add(read);
        }
      } else if (order instanceof RedisOp.Eval run) {
        if (gathersRuns && run.script.takesManyKeys) {
          runs.add(run);
        } else {
          runs.addAlone(run);
        }
      }
    }
    runs.flush();
    if (!reads.isEmpty()) {
      addReads(reads);
    }
  }

  List<AsyncCommand<byte[], byte[], ?>> commands() {
    return commands;
  }

  /** Whether the I/O thread has taken all its commands, which reach that thread one by one. */
  boolean isWritten() {
    return encoded.get() >= commands.size();
  }

  /** Completes when the last reply has been handed over. Redis answers in order. */
  CompletableFuture<?> handled() {
    return handled;
  }

  void fail(RedisFailure failure) {
    commands.forEach(command -> command.completeExceptionally(failure));
  }

  private void addReads(List<RedisOp.Get> reads) {
    CommandArgs<byte[], byte[]> keys = arguments();
    // A hot key crosses the network once, however many callers want it alone.
    Map<CacheKey, Integer> loneKeys = new HashMap<>(reads.size() * 2);
    int[] positions = new int[reads.size()];
    for (int i = 0; i < positions.length; i++) {
      List<CacheKey> wanted = reads.get(i).keys;
      Integer earlier =
          wanted.size() == 1 ? loneKeys.putIfAbsent(wanted.get(0), keys.count()) : null;
      positions[i] = earlier == null ? keys.count() : earlier;
      if (earlier == null) {
        wanted.forEach(key -> keys.add(key.bytes()));
      }
    }
    add(
        CommandType.MGET,
        keys,
        reads,
        values -> {
          expect(values.size() == keys.count());
          values.forEach(value -> expect(value == null || value instanceof byte[]));
          for (int i = 0; i < positions.length; i++) {
            reads.get(i).succeed(values, positions[i]);
          }
        });
  }

  private void addRuns(List<RedisOp.Eval> runs) {
    Script script = runs.get(0).script;
    boolean withSource = false;
    for (RedisOp.Eval run : runs) {
      withSource |= run.withSource;
    }
    CommandArgs<byte[], byte[]> arguments = arguments();
    arguments.add(withSource ? script.source : script.digest).add(runs.size());
    runs.forEach(run -> arguments.add(run.key));
    runs.forEach(run -> run.addArgumentsTo(arguments));
    byte[] serial = Long.toString(pipeline.nextSerial()).getBytes(US_ASCII);
    add(
        withSource ? CommandType.EVAL : CommandType.EVALSHA,
        arguments.add(serial),
        runs,
        values -> {
          expect(
              !values.isEmpty()
                  && values.get(0) instanceof byte[] echo
                  && Arrays.equals(echo, serial));
          int each = (values.size() - 1) / runs.size();
          for (int i = 0; i < runs.size(); i++) {
            runs.get(i).reply.complete(new Reply(values.subList(1 + i * each, 1 + (i + 1) * each)));
          }
        });
  }

  private void add(
      CommandType type,
      CommandArgs<byte[], byte[]> arguments,
      List<? extends RedisOp> served,
      Consumer<List<@Nullable Object>> onReply) {
    var command =
        new AsyncCommand<>(
            new Command<byte[], byte[], List<@Nullable Object>>(
                type, new FlatOutput(pipeline::markResponsive), arguments) {
              @Override
              public void encode(ByteBuf buffer) {
                super.encode(buffer);
                pipeline.noteIoThread();
                encoded.incrementAndGet();
              }
            });
    commands.add(command);
    handled =
        command.whenComplete(
            (values, failure) -> {
              if (failure instanceof RedisCommandExecutionException) {
                served.forEach(order -> pipeline.onErrorReply(order, RedisFailure.of(failure)));
              } else if (failure != null) {
                abort(served, RedisFailure.of(failure));
              } else {
                try {
                  onReply.accept(values);
                } catch (RedisFailure outOfStep) {
                  abort(served, outOfStep);
                }
              }
            });
  }

  private void abort(List<? extends RedisOp> served, RedisFailure failure) {
    pipeline.close(failure);
    served.forEach(order -> order.fail(failure));
  }

  private static void expect(boolean inStep) {
    if (!inStep) {
      throw new RedisFailure("a reply belonged to another command");
    }
  }

  private static CommandArgs<byte[], byte[]> arguments() {
    return new CommandArgs<>(ByteArrayCodec.INSTANCE);
  }
}
