package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A hot key from another node's report, as text or encoded, comes back as itself or not at all. */
public final class KeyFuzz implements FuzzTarget {
  private static final KeySamples.Sku SKU = new KeySamples.Sku(7, "red");

  private final KeyNames<Object> skus = names(KeySamples.Sku.class);
  private final List<KeyNames<Object>> all =
      List.of(skus, names(Object.class), names(Long.class), names(String.class), names(UUID.class));

  @Override
  public List<byte[]> seeds() {
    return Stream.concat(
            Stream.of("42", "i:42", "s:a%2Cb", "uuid:" + new UUID(1, 2), "list(1,s:red)")
                .map(text -> text.getBytes(UTF_8)),
            Stream.<byte[]>of(skus.formOf(SKU)))
        .toList();
  }

  @Override
  public void check(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    for (KeyNames<Object> names : all) {
      Object key = names.restore(text, null);
      if (key != null) {
        assertThat(names.textOf(key)).isEqualTo(text);
      }
      assertThat(names.restore(skus.textOf(SKU), bytes)).isIn(null, SKU);
    }
  }

  private static KeyNames<Object> names(Class<?> type) {
    return new KeyCodec<>("shop:rows:".getBytes(UTF_8), type, null).names();
  }
}
