package io.seawall.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Origin;
import io.seawall.soak.Event.Call;
import io.seawall.soak.Event.Failure;
import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Verb;
import io.seawall.soak.Event.Write;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlaybackTest {
  @Test
  void returnsWhatWasRecordedUpToAnEventThatAKillCutShort() {
    List<Event> events =
        List.of(
            new Read(7, 1, 2, Subject.STRICT, 3, 4, Call.LOOKUP, Origin.REDIS),
            new Read(7, 1, 2, Subject.DEFAULT, 3, 4, Call.GET_ALL, null),
            new Write(7, 5, Time.NEVER, Subject.FILTERED, 6, 8, Verb.PUT, 17, true),
            new Sample(7, 9, 10, true, 11, 12, 13, 14),
            new Event.FullHeap(7, 18, 19),
            new Failure(7, 15, 16, true, "busy"));
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    Recorder recorder = new Recorder(pipe);
    events.forEach(recorder::record);
    recorder.record(events.get(2));

    Playback playback =
        new Playback(7, new ByteArrayInputStream(pipe.toByteArray(), 0, pipe.size() - 1));
    assertThat(Stream.generate(playback::next).takeWhile(Objects::nonNull)).isEqualTo(events);
  }
}
