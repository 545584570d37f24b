package io.seawall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.Row;
import io.seawall.ValueCodec;
import java.io.IOException;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes a row as "id/version". It can stop a reader who has just had Redis's answer. */
public final class RowCodec implements ValueCodec<Row> {
  private final Queue<Gate> pauses = new ConcurrentLinkedQueue<>();

  public Gate pauseNextDecode() {
    Gate gate = new Gate();
    pauses.add(gate);
    return gate;
  }

  /** Refuses a negative version, which gives tests a value that cannot be stored. */
  @Override
  public byte[] encode(Row row) throws IOException {
    if (row.version() < 0) {
      throw new IOException("no such version");
    }
    return (row.id() + "/" + row.version()).getBytes(UTF_8);
  }

  @Override
  public Row decode(byte[] bytes) {
    Optional.ofNullable(pauses.poll()).ifPresent(Gate::pass);
    String[] parts = new String(bytes, UTF_8).split("/", -1);
    return new Row(Long.parseLong(parts[0]), Long.parseLong(parts[1]));
  }

  @Override
  public String format() {
    return "row/1";
  }
}
