package io.seawall.cli.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Splits text at LF, CRLF or CR, and drops a byte-order mark at the start of any line, as joined
 * files have them. Unlike {@link BufferedReader#readLine} it holds no more than a limit.
 */
public final class Lines {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /** A line without its end. If it is over the limit, the text is only its beginning. */
  public record Line(long number, String text, boolean tooLong) {}

  private final Reader text;
  private final int limit;
  private long number;
  private int previous;
  private boolean skipping;

  public Lines(Reader text, int limit) {
    this.text = new BufferedReader(text);
    this.limit = limit;
  }

  /** The next line as soon as it has ended or passed the limit, or null at the end of the text. */
  public @Nullable Line next() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = read(); c >= 0; c = read()) {
      if (skipping) {
        skipping = c != '\n';
      } else if (c == '\n') {
        return new Line(++number, line.toString(), false);
      } else if (line.length() == limit) {
        skipping = true;
        return new Line(++number, line.toString(), true);
      } else if (c != BYTE_ORDER_MARK || !line.isEmpty()) {
        line.append((char) c);
      }
    }
    return line.isEmpty() ? null : new Line(++number, line.toString(), false);
  }

  /** Gives every line end as LF. It never looks ahead, which would block on a quiet pipe. */
  private int read() throws IOException {
    int c = text.read();
    if (c == '\n' && previous == '\r') {
      c = text.read();
    }
    previous = c;
    return c == '\r' ? '\n' : c;
  }
}
