package io.seawall.internal.redis;

import io.lettuce.core.protocol.CommandArgs;
import io.seawall.internal.entry.CacheKey;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One operation for a server. After a redirection it is sent again to another. */
abstract sealed class RedisOp {
  /** Set when Cluster has redirected it to a server that is still importing the key's slot. */
  boolean asking;

  int redirections;

  /** Whether it tries the endpoint out. It then has a command of its own, and expects errors. */
  boolean probing;

  /** Whether Seawall does without it, so that an ACL's refusal is nothing to warn of. */
  boolean optional;

  /** How many keys it concerns. */
  abstract int size();

  abstract void fail(RedisFailure failure);

  /** Whether it is about to be sent again, and would then undo what was sent since. */
  boolean isSuperseded() {
    return false;
  }

  /**
   * Reads some keys' values into their positions in a {@link MultiGetResult}, from {@code first}
   * on.
   */
  static final class Get extends RedisOp {
    final List<CacheKey> keys;
    private final MultiGetResult result;
    private final int first;

    Get(List<CacheKey> keys, MultiGetResult result, int first) {
      this.keys = keys;
      this.result = result;
      this.first = first;
    }

    @Override
    int size() {
      return keys.size();
    }

    /** Takes its values from a reply, beginning at {@code position}. */
    void succeed(List<@Nullable Object> values, int position) {
      for (int i = 0; i < keys.size(); i++) {
        result.set(first + i, (byte[]) values.get(position + i));
      }
      result.markDone(keys.size());
    }

    /** The same read as one call for each key, of a script that replies with the key's bytes. */
    List<Eval> asScripts(Script script) {
      List<Eval> evals = new ArrayList<>(keys.size());
      for (CacheKey key : keys) {
        int position = first + evals.size();
        Eval eval = new Eval(script, key.bytes(), new Object[0]);
        eval.reply
            .thenAccept(reply -> result.set(position, reply.bytes(0)))
            .whenComplete((done, failure) -> result.markDone(1));
        evals.add(eval);
      }
      return evals;
    }

    @Override
    void fail(RedisFailure failure) {
      result.markDone(keys.size());
    }
  }

  /** Stores a large value for the script that follows, which also finds out if that has failed. */
  static final class Stage extends RedisOp {
    static final long KEEP_MILLIS = 10_000;

    final byte[] key;
    final byte[] value;

    Stage(byte[] key, byte[] value) {
      this.key = key;
      this.value = value;
    }

    @Override
    int size() {
      return 1;
    }

    @Override
    void fail(RedisFailure failure) {}
  }

  /** Runs a script. Its arguments are byte arrays, strings and numbers. */
  static final class Eval extends RedisOp {
    final Script script;
    private final Object[] arguments;
    private final BooleanSupplier superseded;
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    final byte[] key;

    /** Further keys. In a merged command they follow the first keys of all its calls. */
    List<byte[]> otherKeys = List.of();

    /** Set when the server did not know the script's digest. */
    boolean withSource;

    Eval(Script script, byte[] key, Object[] arguments) {
      this(script, key, arguments, () -> false);
    }

    Eval(Script script, byte[] key, Object[] arguments, BooleanSupplier superseded) {
      this.superseded = superseded;
      this.script = script;
      this.key = key;
      this.arguments = arguments;
    }

    @Override
    int size() {
      return 1;
    }

    @Override
    boolean isSuperseded() {
      return (withSource || redirections > 0) && superseded.getAsBoolean();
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
