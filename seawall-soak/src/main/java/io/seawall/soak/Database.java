package io.seawall.soak;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The source: one version for each row, in a file that all nodes map into memory. */
final class Database {
  static final int ROWS = 1_024;

  /** The last rows, which only a burst writes. No other write then mends what a fault leaves. */
  private static final int QUIET_ROWS = 64;

  /** The cell after a table's rows holds the number of one of them. */
  private static final int SPOTLIGHT = ROWS;

  private static final VarHandle VERSION =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  /** A cached value. */
  record Row(Subject table, int id, long version) {}

  private final ByteBuffer versions;

  Database(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      long size = (long) Subject.values().length * (ROWS + 1) * Long.BYTES;
      versions = channel.map(FileChannel.MapMode.READ_WRITE, 0, size);
    }
  }

  /** A few rows are hot enough for races. Most are cold enough for a stale value to last. */
  int pick(Subject table, Random random) {
    int draw = random.nextInt(10);
    if (draw == 0) {
      return (int) version(table, SPOTLIGHT);
    }
    return random.nextInt(draw < 4 ? 8 : draw < 8 ? 128 : ROWS - QUIET_ROWS);
  }

  static int pickQuiet(Random random) {
    return ROWS - 1 - random.nextInt(QUIET_ROWS);
  }

  /** Draws readers and writers on all nodes to a row. Chance alone seldom makes them meet there. */
  void spotlight(Subject table, int row) {
    if (row < ROWS - QUIET_ROWS) {
      VERSION.setVolatile(versions, offset(table, SPOTLIGHT), (long) row);
    }
  }

  static @Nullable Row at(Subject table, int row, long version) {
    return table.exists(row, version) ? new Row(table, row, version) : null;
  }

  long version(Subject table, int row) {
    return (long) VERSION.getVolatile(versions, offset(table, row));
  }

  /** Commits the row's next version, and returns it. */
  long commit(Subject table, int row) {
    return (long) VERSION.getAndAdd(versions, offset(table, row), 1L) + 1;
  }

  @Nullable Row find(Subject table, int row) {
    return row < ROWS ? at(table, row, version(table, row)) : null;
  }

  Stream<Integer> keys(Subject table) {
    return IntStream.range(0, ROWS).filter(row -> find(table, row) != null).boxed();
  }

  @SuppressWarnings("EnumOrdinal") // The file lasts for one round.
  private static int offset(Subject table, int row) {
    return (table.ordinal() * (ROWS + 1) + row) * Long.BYTES;
  }
}
