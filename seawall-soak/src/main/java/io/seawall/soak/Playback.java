package io.seawall.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.Origin;
import io.seawall.soak.Event.Call;
import io.seawall.soak.Event.Failure;
import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Verb;
import io.seawall.soak.Event.Write;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Recorder} of the same build writes. */
@SuppressWarnings("EnumOrdinal")
final class Playback {
  private final int node;
  private final DataInputStream in;

  Playback(int node, InputStream pipe) {
    this.node = node;
    in = new DataInputStream(new BufferedInputStream(pipe, 1 << 16));
  }

  /** The next event, or null once the node has ended, which a kill may do in mid-event. */
  @Nullable Event next() {
    try {
      int kind = in.readByte();
      long start = in.readLong();
      long end = in.readLong();
      return switch (kind) {
        case Recorder.READ ->
            new Read(
                node,
                start,
                end,
                cache(),
                number(),
                in.readLong(),
                Call.values()[number()],
                origin());
        case Recorder.WRITE ->
            new Write(
                node,
                start,
                end,
                cache(),
                number(),
                in.readLong(),
                Verb.values()[number()],
                in.readLong(),
                in.readBoolean());
        case Recorder.SAMPLE ->
            new Sample(
                node, start, end, number() == 1, in.readLong(), number(), in.readLong(), number());
        case Recorder.FAILURE ->
            new Failure(
                node, start, end, number() == 1, new String(in.readNBytes(number()), UTF_8));
        case Recorder.FULL_HEAP -> new Event.FullHeap(node, start, end);
        default -> new Failure(node, start, end, false, "its output is not a history");
      };
    } catch (IOException ended) {
      return null;
    }
  }

  private int number() throws IOException {
    return (int) in.readLong();
  }

  private Subject cache() throws IOException {
    return Subject.values()[number()];
  }

  private @Nullable Origin origin() throws IOException {
    int ordinal = number();
    return ordinal < 0 ? null : Origin.values()[ordinal];
  }
}
