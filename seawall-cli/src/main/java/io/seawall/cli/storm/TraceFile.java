package io.seawall.cli.storm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.cli.drill.DrillException;
import java.io.BufferedReader;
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

  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final Path file;
  private final List<String> requests = new ArrayList<>();

  /** Lets all requests for a key share one string. */
  private final Map<String, String> keys = new HashMap<>();

  private int lineNumber = 1;

  private TraceFile(Path file) {
    this.file = file;
  }

  static List<String> read(Path file) {
    TraceFile trace = new TraceFile(file);
    try (InputStream bytes = new FileInputStream(file.toFile());
        Reader text =
            new BufferedReader(new InputStreamReader(unzipped(bytes), UTF_8.newDecoder()))) {
      trace.readLines(text);
    } catch (CharacterCodingException e) {
      throw new DrillException(file + " is not UTF-8 text; save it as UTF-8, plain or gzip");
    } catch (IOException e) {
      throw new DrillException("cannot read the trace " + file, e);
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

  /** By character, because reading a whole line first would put no bound on its length. */
  private void readLines(Reader text) throws IOException {
    StringBuilder line = new StringBuilder();
    int previous = -1;
    for (int c = text.read(); c >= 0; previous = c, c = text.read()) {
      refuseIf(c == 0, "has a NUL character; save the trace as UTF-8 text");
      if (c == '\n' && previous == '\r') {
        continue;
      }
      refuseIf(lineNumber > MAX_LINES, "is past the limit of 10,000,000 lines; shorten the trace");
      if (c == '\n' || c == '\r') {
        add(line.toString().strip());
        line.setLength(0);
        lineNumber++;
      } else if (c != BYTE_ORDER_MARK) {
        line.append((char) c);
        refuseIf(line.length() > MAX_LINE_LENGTH, "is over 800 characters; put one key on a line");
      }
    }
    add(line.toString().strip());
  }

  private void add(String key) {
    if (!key.isEmpty()) {
      requests.add(keys.computeIfAbsent(key, same -> same));
      refuseIf(
          keys.size() > MAX_KEYS,
          "is past the limit of 1,000,000 distinct keys; shorten the trace");
    }
  }

  private void refuseIf(boolean refused, String reason) {
    if (refused) {
      throw new DrillException("line " + lineNumber + " of " + file + " " + reason);
    }
  }
}
