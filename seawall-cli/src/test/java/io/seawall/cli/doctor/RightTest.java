package io.seawall.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RightTest {
  @Test
  void theDoctorChecksExactlyTheCommandsThatTheManualLists() {
    Stream<String> documented =
        Stream.concat(DocumentedAcl.words().stream(), Stream.of(DocumentedAcl.forClientName()));

    assertThat(Right.ALL.stream().map(right -> "+" + right.name()))
        .containsExactlyInAnyOrderElementsOf(
            documented.filter(word -> word.startsWith("+")).toList());
  }
}
