package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import java.util.List;

/** Another node's record is skipped, or has a namespace that can stand in a line of the log. */
public final class RegistrationFuzz implements FuzzTarget {
  @Override
  public List<byte[]> seeds() {
    return List.of(
        new Registration("7f", "my shop", List.of("rows", "a:é")).toText().getBytes(UTF_8));
  }

  @Override
  public void check(byte[] bytes) {
    Registration record = Registration.from(new String(bytes, UTF_8));
    if (record != null) {
      assertThat(record.namespace()).isNotBlank().hasSizeLessThan(257).doesNotContain("\n", "\r");
      assertThat(record.caches()).isNotEmpty();
    }
  }
}
