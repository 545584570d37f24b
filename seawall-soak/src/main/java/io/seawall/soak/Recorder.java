package io.seawall.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.soak.Event.Failure;
import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Write;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A node's end of the pipe that carries its events. {@link Playback} is the other end. */
@SuppressWarnings("EnumOrdinal") // Both ends run the same build, and nothing is stored.
final class Recorder {
  static final int READ = 0;
  static final int WRITE = 1;
  static final int SAMPLE = 2;
  static final int FAILURE = 3;
  static final int FULL_HEAP = 4;

  private final DataOutputStream out;

  Recorder(OutputStream pipe) {
    out = new DataOutputStream(new BufferedOutputStream(pipe, 1 << 16));
  }

  /** Reads may wait in the buffer: losing them to a kill cannot make another read look wrong. */
  synchronized void record(Event event) {
    try {
      if (event instanceof Read it) {
        int origin = it.origin() == null ? -1 : it.origin().ordinal();
        write(READ, it, it.cache().ordinal(), it.row(), it.version(), it.call().ordinal(), origin);
        return;
      }
      if (event instanceof Write it) {
        write(
            WRITE,
            it,
            it.cache().ordinal(),
            it.row(),
            it.version(),
            it.verb().ordinal(),
            it.committed());
        out.writeBoolean(it.acknowledged());
      } else if (event instanceof Sample it) {
        write(SAMPLE, it, it.up() ? 1 : 0, it.logLag(), it.unsent(), it.calls(), it.peakLoads());
      } else if (event instanceof Failure it) {
        // Encoded first, so that a full heap cannot cut the event short.
        byte[] text = it.text().getBytes(UTF_8);
        write(FAILURE, it, it.gaveUpWaiting() ? 1 : 0, text.length);
        out.write(text);
      } else {
        write(FULL_HEAP, event);
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(int kind, Event event, long... fields) throws IOException {
    out.writeByte(kind);
    out.writeLong(event.start());
    out.writeLong(event.end());
    for (long field : fields) {
      out.writeLong(field);
    }
  }
}
