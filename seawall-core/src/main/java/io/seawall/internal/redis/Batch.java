package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Operations that are sent in one write. Turns them into commands, and gives each its reply. */
final class Batch {
  /** What a batch needs from the connection that sends it. */
  interface Connection {
    /** A text that no other command on this connection has. See {@code prelude.lua}. */
    String nextSerial();

    /** Called on the I/O thread when it encodes a command. */
    void noteIoThread();

    /** Called when a part of a reply arrives. */
    void markResponsive();

    /** Called when Redis replies to an operation with an error. */
    void onErrorReply(RedisOp op, RedisFailure error);

    void close(RedisFailure reason);
  }

  final long createdAt = System.nanoTime();
  private final Connection connection;
  private final List<AsyncCommand<byte[], byte[], ?>> commands = new ArrayList<>();
  private CompletableFuture<?> handled = new CompletableFuture<>();

  /** How many commands the I/O thread has encoded. */
  private final AtomicInteger encoded = new AtomicInteger();

  private final AtomicLong encodedBytes = new AtomicLong();

  /** Reads that are merged into one command go last, which only makes their values newer. */
  Batch(Connection connection, List<RedisOp> ops, BatchingMode mode) {
    this.connection = connection;
    ScriptBatcher evals = new ScriptBatcher(this::addEvals);
    boolean mergesScripts = mode == BatchingMode.READS_AND_SCRIPTS && ops.size() > 1;
    List<RedisOp.Get> reads = new ArrayList<>(ops.size());
    for (RedisOp op : ops) {
      if (op.asking) {
        add(CommandType.ASKING, arguments(), List.of(), values -> {});
      }
      if (op instanceof RedisOp.Get read) {
        if (mode == BatchingMode.NONE || read.probing) {
          addReads(List.of(read));
        } else {
          reads.add(read);
        }
      } else if (op instanceof RedisOp.Stage stage) {
        add(
            CommandType.SET,
            arguments().add(stage.key).add(stage.value).add("PX").add(RedisOp.Stage.KEEP_MILLIS),
            List.of(op),
            values -> {});
      } else if (op instanceof RedisOp.Eval eval) {
        if (mergesScripts && eval.script.takesManyKeys) {
          evals.add(eval);
        } else {
          evals.addAlone(eval);
        }
      }
    }
    evals.flush();
    if (!reads.isEmpty()) {
      addReads(reads);
    }
  }

  List<AsyncCommand<byte[], byte[], ?>> commands() {
    return commands;
  }

  /** Whether the I/O thread has encoded all its commands, which reach that thread one by one. */
  boolean isWritten() {
    return encoded.get() >= commands.size();
  }

  /** The size of the commands that have been encoded. */
  long bytes() {
    return encodedBytes.get();
  }

  /** Completes when the last reply has been delivered. Redis answers in order. */
  CompletableFuture<?> handled() {
    return handled;
  }

  void fail(RedisFailure failure) {
    commands.forEach(command -> command.completeExceptionally(failure));
  }

  private void addReads(List<RedisOp.Get> reads) {
    CommandArgs<byte[], byte[]> keys = arguments();
    // A hot key crosses the network once, however many callers read it as a single key.
    Map<CacheKey, Integer> singleKeys = new HashMap<>(reads.size() * 2);
    int[] positions = new int[reads.size()];
    for (int i = 0; i < positions.length; i++) {
      List<CacheKey> wanted = reads.get(i).keys;
      Integer earlier =
          wanted.size() == 1 ? singleKeys.putIfAbsent(wanted.get(0), keys.count()) : null;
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

  private void addEvals(List<RedisOp.Eval> evals) {
    Script script = evals.get(0).script;
    boolean withSource = false;
    for (RedisOp.Eval eval : evals) {
      withSource |= eval.withSource;
    }
    CommandArgs<byte[], byte[]> arguments = arguments();
    List<byte[]> otherKeys =
        evals.get(0).otherKeys.isEmpty()
            ? List.of()
            : evals.stream().flatMap(eval -> eval.otherKeys.stream()).toList();
    arguments.add(withSource ? script.source : script.digest).add(evals.size() + otherKeys.size());
    evals.forEach(eval -> arguments.add(eval.key));
    otherKeys.forEach(arguments::add);
    evals.forEach(eval -> eval.addArgumentsTo(arguments));
    byte[] serial = connection.nextSerial().getBytes(US_ASCII);
    add(
        withSource ? CommandType.EVAL : CommandType.EVALSHA,
        arguments.add(serial),
        evals,
        values -> {
          expect(
              !values.isEmpty()
                  && values.get(0) instanceof byte[] echo
                  && Arrays.equals(echo, serial));
          int each = (values.size() - 1) / evals.size();
          for (int i = 0; i < evals.size(); i++) {
            evals
                .get(i)
                .reply
                .complete(new Reply(values.subList(1 + i * each, 1 + (i + 1) * each)));
          }
        });
  }

  private void add(
      CommandType type,
      CommandArgs<byte[], byte[]> arguments,
      List<? extends RedisOp> ops,
      Consumer<List<@Nullable Object>> onReply) {
    var command =
        new AsyncCommand<>(
            new Command<byte[], byte[], List<@Nullable Object>>(type, new FlatOutput(), arguments) {
              private boolean written;

              @Override
              public void encode(ByteBuf buffer) {
                int start = buffer.writerIndex();
                super.encode(buffer);
                encodedBytes.addAndGet(buffer.writerIndex() - start);
                connection.noteIoThread();
                encoded.incrementAndGet();
                written = true;
              }

              /** Lettuce asks whenever bytes of the reply arrive, also within one large value. */
              @Override
              public CommandOutput<byte[], byte[], List<@Nullable Object>> getOutput() {
                if (written) {
                  connection.markResponsive();
                }
                return super.getOutput();
              }
            });
    commands.add(command);
    handled =
        command.whenComplete(
            (values, failure) -> {
              if (failure instanceof RedisCommandExecutionException) {
                Script script = ops.get(0) instanceof RedisOp.Eval eval ? eval.script : null;
                RedisFailure error = RedisFailure.of(failure).inReplyTo(type.name(), script);
                ops.forEach(op -> connection.onErrorReply(op, error));
              } else if (failure != null) {
                abort(ops, RedisFailure.of(failure));
              } else {
                try {
                  onReply.accept(values);
                } catch (RedisFailure mismatch) {
                  abort(ops, mismatch);
                }
              }
            });
  }

  private void abort(List<? extends RedisOp> ops, RedisFailure failure) {
    connection.close(failure);
    ops.forEach(op -> op.fail(failure));
  }

  private static void expect(boolean matches) {
    if (!matches) {
      throw new RedisFailure("a reply belonged to another command");
    }
  }

  private static CommandArgs<byte[], byte[]> arguments() {
    return new CommandArgs<>(ByteArrayCodec.INSTANCE);
  }
}
