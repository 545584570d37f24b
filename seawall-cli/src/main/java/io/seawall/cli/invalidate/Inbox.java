package io.seawall.cli.invalidate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.cli.text.CommandException;
import io.seawall.cli.text.Lines;
import io.seawall.cli.text.Lines.Line;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Gathers lines while Redis is busy with earlier ones. There is no timer, so a lone line leaves at
 * once. A full inbox stops reading, which holds up the writer of the pipe.
 */
public final class Inbox implements AutoCloseable {
  public static final int MAX_LINE_LENGTH = 4_096;

  private static final int CAPACITY = 1_024;
  private static final Line END = new Line(0, "", false);

  private final BlockingQueue<Line> waiting = new ArrayBlockingQueue<>(CAPACITY);
  private final Thread reader;
  private volatile @Nullable IOException failure;
  private boolean ended;

  private Inbox(Lines lines) {
    reader = new Thread(() -> read(lines), "seawall-input");
    // An interrupt does not end a read of standard input.
    reader.setDaemon(true);
  }

  public static Inbox of(InputStream in) {
    Inbox inbox = new Inbox(new Lines(new InputStreamReader(in, UTF_8), MAX_LINE_LENGTH));
    inbox.reader.start();
    return inbox;
  }

  /** Waits for a line, and returns all that have come. Only at the end are there none. */
  public List<Line> take() throws InterruptedException {
    List<Line> batch = new ArrayList<>();
    if (!ended) {
      batch.add(waiting.take());
      waiting.drainTo(batch);
      ended = batch.remove(END);
    }
    IOException broken = failure;
    if (batch.isEmpty() && broken != null) {
      throw new CommandException("cannot read standard input", broken);
    }
    return batch;
  }

  @Override
  public void close() {
    reader.interrupt();
  }

  private void read(Lines lines) {
    try {
      for (Line line = next(lines); line != null; line = next(lines)) {
        waiting.put(line);
      }
      waiting.put(END);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private @Nullable Line next(Lines lines) {
    try {
      return lines.next();
    } catch (IOException e) {
      failure = e;
      return null;
    }
  }
}
