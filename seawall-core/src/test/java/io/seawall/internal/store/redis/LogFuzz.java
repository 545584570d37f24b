package io.seawall.internal.store.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import io.seawall.internal.store.redis.LogRecord.Change;
import java.util.List;

/** What the change log's key holds: records, and the list of clears. */
public final class LogFuzz implements FuzzTarget {
  @Override
  public List<byte[]> seeds() {
    return List.of(
        new LogRecord(1, 2, true, List.of(new Change(3, 4), new Change(3, 5))).toBytes(),
        new LogRecord(1, 2, false, List.of()).toBytes());
  }

  @Override
  public void check(byte[] bytes) {
    LogRecord record = LogRecord.of(bytes);
    if (record.complete()) {
      assertThat(record.toBytes()).isEqualTo(bytes);
    }
    assertThat(Generations.of(1, bytes).clears()).hasSizeLessThanOrEqualTo(bytes.length / 24);
  }
}
