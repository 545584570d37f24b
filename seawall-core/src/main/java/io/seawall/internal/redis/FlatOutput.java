package io.seawall.internal.redis;

import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects any reply as a flat list of byte arrays, numbers and nulls. */
final class FlatOutput extends CommandOutput<byte[], byte[], List<@Nullable Object>> {
  FlatOutput() {
    super(ByteArrayCodec.INSTANCE, new ArrayList<>());
  }

  @Override
  public void set(@Nullable ByteBuffer bytes) {
    output.add(bytes == null ? null : codec.decodeValue(bytes));
  }

  @Override
  public void set(long number) {
    output.add(number);
  }
}
