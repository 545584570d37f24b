package io.seawall.internal.redis;

import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects any reply as a flat list of byte arrays, numbers and nulls. */
final class FlatOutput extends CommandOutput<byte[], byte[], List<@Nullable Object>> {
  private final Runnable onProgress;

  /** {@code onProgress} runs for each value, so that a long reply does not cause a timeout. */
  FlatOutput(Runnable onProgress) {
    super(ByteArrayCodec.INSTANCE, new ArrayList<>());
    this.onProgress = onProgress;
  }

  @Override
  public void set(@Nullable ByteBuffer bytes) {
    output.add(bytes == null ? null : codec.decodeValue(bytes));
    onProgress.run();
  }

  @Override
  public void set(long number) {
    output.add(number);
  }
}
