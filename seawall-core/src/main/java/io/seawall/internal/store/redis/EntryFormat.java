package io.seawall.internal.store.redis;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.Lease;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.time.NodeClock;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an entry: a header, and a slot for each of up to two schemas of the value's class.
 * Numbers are big-endian, and times are milliseconds on Redis's clock.
 *
 * <pre>
 * header  version 1, broken leases 1, key's fingerprint 8, lag window's end 8, revision 8,
 *         lease 8, lease's generation 8, lease until 8
 * slot    size 4, schema hash 8, generation 8, checksum 4, stored at 8, expires at 8, keep until 8,
 *         flags 1, value
 * </pre>
 *
 * <p>A header without slots is a bare lease, a tombstone or a stamp. An extended slot has a {@link
 * ValueEnvelope} for its value.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EntryFormat(long schemaHash, byte[] namespace, NodeClock clock) {
  static final int HEADER_SIZE = 50;

  private static final Hasher64 HASH = Hashing.komihash5_0();
  private static final int VERSION = 1;
  static final int SLOT_SIZE = 49;
  private static final int CONTENDED = 2;
  private static final int ABSENT = 1;
  private static final int SKIPS_REFRESH = 2;

  /** What a header says of an entry that nobody is loading. The time is on Redis's clock. */
  record Header(long lagWindowEnd, long revision) {}

  /** An entry with one slot: for an encoded value, or for an absent marker if that is null. */
  byte[] write(
      CacheKey key,
      Header header,
      byte @Nullable [] value,
      Entry<?> entry,
      long generation,
      boolean mayCompress) {
    Lifetime lifetime = entry.lifetime();
    byte[] bytes = value == null ? new byte[0] : value;
    ValueEnvelope envelope = ValueEnvelope.around(bytes, entry.dependencies(), mayCompress);
    long schema = envelope == null ? schemaHash : ValueEnvelope.schemaHashOf(schemaHash);
    int size = envelope == null ? bytes.length : envelope.size();
    ByteBuffer out = ByteBuffer.allocate(HEADER_SIZE + SLOT_SIZE + size);
    ByteBuffer content = out.slice(HEADER_SIZE + SLOT_SIZE, size);
    if (envelope == null) {
      content.put(bytes);
    } else {
      envelope.writeTo(content);
    }
    int flags = (value == null ? ABSENT : 0) | (lifetime.skipsRefresh() ? SKIPS_REFRESH : 0);
    long storedAt = clock.toRedis(lifetime.storedAt());
    return begin(out, key)
        .putLong(header.lagWindowEnd())
        .putLong(header.revision())
        .position(HEADER_SIZE)
        .putInt(SLOT_SIZE + size)
        .putLong(schema)
        .putLong(generation)
        .putInt(checksum(key, schema, storedAt, value == null, content.flip()))
        .putLong(storedAt)
        .putLong(clock.toRedis(lifetime.expiresAt()))
        .putLong(clock.toRedis(lifetime.keepUntil()))
        .put((byte) flags)
        .array();
  }

  /** An entry that holds only a lease, until a time on Redis's clock. */
  static byte[] lease(CacheKey key, long token, long generation, long until) {
    return begin(ByteBuffer.allocate(HEADER_SIZE), key)
        .putLong(0)
        .putLong(0)
        .putLong(token)
        .putLong(generation)
        .putLong(until)
        .array();
  }

  /** Zeros if the bytes are no entry of the key. */
  static Header headerOf(CacheKey key, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    boolean own =
        bytes.length >= HEADER_SIZE
            && in.get() == VERSION
            && in.position(2).getLong() == key.fingerprint();
    return own ? new Header(in.getLong(), in.getLong()) : new Header(0, 0);
  }

  private static ByteBuffer begin(ByteBuffer out, CacheKey key) {
    return out.put((byte) VERSION).put((byte) 0).putLong(key.fingerprint());
  }

  /** Reads whatever Redis held under the key. Any bytes at all give an answer. */
  ReadResult read(CacheKey key, byte[] bytes, long generation) {
    if (bytes.length == 0) {
      return ReadResult.NOTHING;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER_SIZE || in.get() != VERSION) {
      return ReadResult.UNREADABLE;
    }
    int brokenLeases = Byte.toUnsignedInt(in.get());
    if (in.getLong() != key.fingerprint()) {
      return ReadResult.UNREADABLE;
    }
    in.getLong(); // The end of the lag window matters only to a claim, whose reply has it.
    long revision = in.getLong();
    in.getLong(); // The lease's token matters only to its holder.
    boolean leased = in.getLong() == generation;
    long leaseUntil = in.getLong();
    boolean awaited = leased && brokenLeases < CONTENDED && isLive(leaseUntil);
    StoredValue slot = ownSlot(key, in);
    return new ReadResult(
        true, revision, awaited, slot, slot == null && bytes.length > HEADER_SIZE);
  }

  /** The intact slots. Only its content tells whether a slot of an unknown schema is extended. */
  List<ReadResult> readAllSchemas(CacheKey key, byte[] bytes) {
    List<ReadResult> slots = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    for (long at = HEADER_SIZE;
        at <= bytes.length - SLOT_SIZE;
        at += Math.max(SLOT_SIZE, in.getInt((int) at))) {
      long schema = in.getLong((int) at + Integer.BYTES);
      LongStream.of(ValueEnvelope.schemaHashOf(schema), schema)
          .mapToObj(hash -> new EntryFormat(hash, namespace, clock).read(key, bytes, 0))
          .filter(slot -> slot.value() != null)
          .findFirst()
          .ifPresent(slots::add);
    }
    return slots;
  }

  private boolean isLive(long leaseUntil) {
    long left = clock.fromRedis(leaseUntil) - clock.now();
    return left > 0 && left <= 2 * Lease.LENGTH_MILLIS;
  }

  /**
   * The first slot is the newest. But only one with dependencies can tell whether the value is
   * valid.
   */
  private @Nullable StoredValue ownSlot(CacheKey key, ByteBuffer in) {
    StoredValue newest = null;
    while (in.remaining() >= SLOT_SIZE) {
      int start = in.position();
      int size = in.getInt();
      if (size < SLOT_SIZE || size > in.limit() - start) {
        break;
      }
      long schema = in.getLong();
      boolean own = schema == schemaHash || schema == ValueEnvelope.schemaHashOf(schemaHash);
      StoredValue slot = own ? intactSlot(key, schema, in, size - SLOT_SIZE) : null;
      if (slot != null && slot.dependencies() != null) {
        return slot;
      }
      newest = newest == null ? slot : newest;
      in.position(start + size);
    }
    return newest;
  }

  private @Nullable StoredValue intactSlot(CacheKey key, long schema, ByteBuffer in, int length) {
    long generation = in.getLong();
    int checksum = in.getInt();
    long storedAt = in.getLong();
    long expiresAt = clock.fromRedis(in.getLong());
    long keepUntil = clock.fromRedis(in.getLong());
    int flags = in.get();
    boolean absent = (flags & ABSENT) != 0;
    ByteBuffer value = in.slice(in.position(), length);
    if (checksum != checksum(key, schema, storedAt, absent, value)) {
      return null;
    }
    Lifetime lifetime =
        new Lifetime(clock.fromRedis(storedAt), expiresAt, keepUntil, (flags & SKIPS_REFRESH) != 0);
    if (schema == schemaHash) {
      return new StoredValue(generation, lifetime, absent, value, 0, null);
    }
    ValueEnvelope envelope = ValueEnvelope.of(value, namespace);
    return envelope == null
        ? null
        : new StoredValue(
            generation,
            lifetime,
            absent,
            envelope.value(),
            envelope.unpackedSize(),
            envelope.dependencies());
  }

  /**
   * Binds the value to its key, schema and age. A script may cut the deadlines, so they stay out.
   */
  private int checksum(CacheKey key, long schema, long storedAt, boolean absent, ByteBuffer value) {
    long hash = HASH.hashBytesToLong(value.array(), value.arrayOffset(), value.remaining());
    return (int)
        HASH.hashLongLongLongToLong(absent ? ~hash : hash, key.fingerprint() ^ schema, storedAt);
  }
}
