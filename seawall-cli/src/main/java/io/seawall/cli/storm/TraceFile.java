package io.seawall.cli.storm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.cli.drill.DrillException;
import io.seawall.cli.text.Lines;
import io.seawall.cli.text.Lines.Line;
import io.seawall.cli.text.Troubles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** Reads the keys of a trace, and refuses a file as soon as it passes a limit. */
final class TraceFile {
  private static final int MAX_LINES = 10_000_000;
  private static final int MAX_KEYS = 1_000_000;

  /** Any key of this length fits in a PostgreSQL index. */
  private static final int MAX_LINE_LENGTH = 800;

  private final Path file;
  private final List<String> requests = new ArrayList<>();

  /** Lets all requests for a key share one string. */
  private final Map<String, String> keys = new HashMap<>();

  private TraceFile(Path file) {
    this.file = file;
  }

  static List<String> read(Path file) {
    TraceFile trace = new TraceFile(file);
    try (InputStream bytes = new FileInputStream(file.toFile());
        Reader text = new InputStreamReader(unzipped(bytes), UTF_8.newDecoder())) {
      Lines lines = new Lines(text, MAX_LINE_LENGTH);
      for (Line line = lines.next(); line != null; line = lines.next()) {
        trace.add(line);
      }
    } catch (CharacterCodingException e) {
      throw new DrillException(file + " is not UTF-8 text; save it as UTF-8, plain or gzip");
    } catch (IOException e) {
      throw new DrillException(
          "cannot read the trace: %s; give --trace a file of one key a line, plain or gzip"
              .formatted(Troubles.cause(e)));
    }
    if (trace.requests.isEmpty()) {
      throw new DrillException(file + " has no keys; a trace has one key a line");
    }
    return trace.requests;
  }

  private static InputStream unzipped(InputStream bytes) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, 2);
    byte[] start = in.readNBytes(2);
    in.unread(start);
    boolean gzip = start.length == 2 && start[0] == 0x1f && start[1] == (byte) 0x8b;
    return gzip ? new GZIPInputStream(in) : in;
  }

  private void add(Line line) {
    String key = line.text().strip();
    refuseIf(key.indexOf(0) >= 0, line, "has a NUL character; save the trace as UTF-8 text");
    refuseIf(line.tooLong(), line, "is over 800 characters; put one key on a line");
    refuseIf(
        line.number() > MAX_LINES,
        line,
        "is past the limit of 10,000,000 lines; shorten the trace");
    if (!key.isEmpty()) {
      requests.add(keys.computeIfAbsent(key, same -> same));
      refuseIf(
          keys.size() > MAX_KEYS,
          line,
          "is past the limit of 1,000,000 distinct keys; shorten the trace");
    }
  }

  private void refuseIf(boolean refused, Line line, String reason) {
    if (refused) {
      throw new DrillException("line " + line.number() + " of " + file + " " + reason);
    }
  }
}
