package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.value.ValueSerializer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * An extended value and an intent name no key outside the namespace, and unpack to a bounded size.
 */
public final class EnvelopeFuzz implements FuzzTarget {
  private static final byte[] NAMESPACE = "shop:".getBytes(UTF_8);
  private static final List<WriteTarget> TARGETS =
      List.of(
          new WriteTarget(2, 5_000, new CacheKey("shop:rows:7".getBytes(UTF_8))),
          new WriteTarget(3, 0, null));

  @Override
  public List<byte[]> seeds() {
    ValueEnvelope envelope =
        ValueEnvelope.around(
            "a value ".repeat(600).getBytes(UTF_8),
            new Dependencies(TARGETS, List.of(1L, 2L), List.of()),
            true);
    ByteBuffer out = ByteBuffer.allocate(envelope.size());
    envelope.writeTo(out);
    return List.of(out.array(), IntentRecord.toBytes(9, TARGETS));
  }

  @Override
  public void check(byte[] bytes) {
    List<WriteTarget> named = new ArrayList<>(IntentRecord.writesOf(bytes, NAMESPACE));
    ValueEnvelope envelope = ValueEnvelope.of(ByteBuffer.wrap(bytes), NAMESPACE);
    if (envelope != null) {
      named.addAll(envelope.dependencies() == null ? List.of() : envelope.dependencies().targets());
      ByteBuffer value =
          new StoredValue(
                  0,
                  new Lifetime(0, 0, 0, false),
                  false,
                  envelope.value(),
                  envelope.unpackedSize(),
                  null)
              .unpack();
      assertThat(value == null ? 0 : value.remaining())
          .isLessThanOrEqualTo(ValueSerializer.MAX_BYTES);
    }
    named.stream()
        .filter(target -> target.key() != null)
        .forEach(target -> assertThat(target.key().bytes()).startsWith(NAMESPACE));
  }
}
