package io.seawall.internal.redis;

import io.lettuce.core.protocol.CommandArgs;
import io.seawall.internal.model.CacheKey;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A command on one key, on its way to a server. It may be sent again to another. */
abstract sealed class Order {
  /** Set when Cluster has pointed at a server that is still importing the key's slot. */
  boolean asking;

  int redirections;

  abstract byte[] key();

  abstract void fail(RedisFailure failure);

  /** Reads the key's value into its place in a {@link Readings}. */
  static final class Get extends Order {
    final CacheKey key;
    private final Readings readings;
    private final int index;

    Get(CacheKey key, Readings readings, int index) {
      this.key = key;
      this.readings = readings;
      this.index = index;
    }

    @Override
    byte[] key() {
      return key.bytes();
    }

    void succeed(byte @Nullable [] value) {
      readings.settle(index, value == null ? Readings.NOTHING : value);
    }

    @Override
    void fail(RedisFailure failure) {
      readings.settle(index, null);
    }
  }

  /** Runs a script. Its arguments are byte arrays, strings and numbers. */
  static final class Run extends Order {
    final Script script;
    private final Object[] arguments;
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private final byte[] key;

    /** Set when the server turned out not to know the script by its digest. */
    boolean withSource;

    Run(Script script, byte[] key, Object[] arguments) {
      this.script = script;
      this.key = key;
      this.arguments = arguments;
    }

    @Override
    byte[] key() {
      return key;
    }

    /** About the size of its arguments. */
    long bytes() {
      long sum = 0;
      for (Object argument : arguments) {
        sum += argument instanceof byte[] bytes ? bytes.length : 0;
      }
      return sum;
    }

    void addArgumentsTo(CommandArgs<byte[], byte[]> command) {
      for (Object argument : arguments) {
        if (argument instanceof byte[] bytes) {
          command.add(bytes);
        } else if (argument instanceof Number number) {
          command.add(number.longValue());
        } else {
          command.add((String) argument);
        }
      }
    }

    @Override
    void fail(RedisFailure failure) {
      reply.completeExceptionally(failure);
    }
  }
}
