package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.seawall.internal.model.CacheKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Orders that leave in one write: turns them into commands, and hands each order its reply. */
final class Batch {
  private final Pipeline pipeline;
  private final List<Order> orders;
  private final List<AsyncCommand<byte[], byte[], ?>> commands = new ArrayList<>();
  private CompletableFuture<?> handled = new CompletableFuture<>();

  /** With {@code gather}, all reads become one {@code MGET}, which Cluster would refuse. */
  Batch(Pipeline pipeline, List<Order> orders, boolean gather) {
    this.pipeline = pipeline;
    this.orders = orders;
    List<Order.Get> gathered = new ArrayList<>(orders.size());
    for (Order order : orders) {
      if (order.asking) {
        add(CommandType.ASKING, arguments(), List.of(), values -> {});
      }
      if (order instanceof Order.Run run) {
        addScript(run);
      } else if (gather) {
        gathered.add((Order.Get) order);
      } else {
        addReads(List.of((Order.Get) order));
      }
    }
    if (!gathered.isEmpty()) {
      addReads(gathered);
    }
  }

  List<AsyncCommand<byte[], byte[], ?>> commands() {
    return commands;
  }

  int size() {
    return orders.size();
  }

  /** Completes when the last reply has been handed over. Redis answers in order. */
  CompletableFuture<?> handled() {
    return handled;
  }

  void fail(RedisFailure failure) {
    commands.forEach(command -> command.completeExceptionally(failure));
  }

  private void addReads(List<Order.Get> reads) {
    CommandArgs<byte[], byte[]> keys = arguments();
    Map<CacheKey, Integer> positions = new HashMap<>(reads.size() * 2);
    int[] positionOfRead = new int[reads.size()];
    for (int i = 0; i < positionOfRead.length; i++) {
      // A hot key crosses the network once, however many callers want it.
      int next = positions.size();
      Integer earlier = positions.putIfAbsent(reads.get(i).key, next);
      positionOfRead[i] = earlier == null ? next : earlier;
      if (earlier == null) {
        keys.add(reads.get(i).key());
      }
    }
    add(
        CommandType.MGET,
        keys,
        reads,
        values -> {
          expect(values.size() == positions.size());
          values.forEach(value -> expect(value == null || value instanceof byte[]));
          for (int i = 0; i < positionOfRead.length; i++) {
            reads.get(i).succeed((byte[]) values.get(positionOfRead[i]));
          }
        });
  }

  private void addScript(Order.Run run) {
    byte[] serial = Long.toString(pipeline.nextSerial()).getBytes(US_ASCII);
    CommandArgs<byte[], byte[]> arguments = arguments();
    arguments.add(run.withSource ? run.script.source : run.script.digest).add(1).add(run.key());
    for (Object argument : run.arguments) {
      if (argument instanceof byte[] bytes) {
        arguments.add(bytes);
      } else if (argument instanceof Number number) {
        arguments.add(number.longValue());
      } else {
        arguments.add((String) argument);
      }
    }
    add(
        run.withSource ? CommandType.EVAL : CommandType.EVALSHA,
        arguments.add(serial),
        List.of(run),
        values -> {
          expect(
              !values.isEmpty()
                  && values.get(0) instanceof byte[] echo
                  && Arrays.equals(echo, serial));
          run.reply.complete(new Reply(values.subList(1, values.size())));
        });
  }

  private void add(
      CommandType type,
      CommandArgs<byte[], byte[]> arguments,
      List<? extends Order> served,
      Consumer<List<@Nullable Object>> onReply) {
    var command =
        new AsyncCommand<>(new Command<>(type, new FlatOutput(pipeline::heard), arguments));
    commands.add(command);
    handled =
        command.whenComplete(
            (values, failure) -> {
              if (failure instanceof RedisCommandExecutionException) {
                served.forEach(order -> pipeline.refused(order, RedisFailure.of(failure)));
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

  private void abort(List<? extends Order> served, RedisFailure failure) {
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
