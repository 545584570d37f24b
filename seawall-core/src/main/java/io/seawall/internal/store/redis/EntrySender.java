package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.StagedCall;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Gives a new entry to the script that stores it: as an argument, or under a key of its own if it
 * is large.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EntrySender(Redis redis, byte[] stagingPrefix) {
  /** Below this, Lua's copy costs less than a further command. */
  private static final int STAGED_FROM_BYTES = 8 * 1024;

  /** The two forms of a script that stores an entry. */
  record Storing(Script plain, Script staged) {
    static Storing of(String file) {
      return new Storing(
          Scripts.forEntries(file),
          Script.forManyKeys(Scripts.class, "entry.lua", "staged.lua", file));
    }
  }

  CompletableFuture<Reply> send(
      Storing script,
      CacheKey key,
      byte[] entry,
      Function<byte[], Object[]> arguments,
      BooleanSupplier superseded) {
    if (entry.length < STAGED_FROM_BYTES) {
      return redis.runInOrder(script.plain(), key.bytes(), arguments.apply(entry), superseded);
    }
    byte[] head = Arrays.copyOf(entry, EntryFormat.HEADER_SIZE + EntryFormat.SLOT_SIZE);
    var call = new StagedCall(script.staged(), arguments.apply(head), stagingKeyOf(key), entry);
    return redis.runStaged(call, script.plain(), key.bytes(), arguments.apply(entry), superseded);
  }

  /**
   * {@code <namespace>:#staged:{<key>}<token>}. The braces put it into the key's slot on Cluster.
   */
  private byte[] stagingKeyOf(CacheKey key) {
    byte[] token = HexFormat.of().toHexDigits(Tokens.next()).getBytes(US_ASCII);
    return ByteBuffer.allocate(stagingPrefix.length + key.bytes().length + 2 + token.length)
        .put(stagingPrefix)
        .put((byte) '{')
        .put(key.bytes())
        .put((byte) '}')
        .put(token)
        .array();
  }
}
