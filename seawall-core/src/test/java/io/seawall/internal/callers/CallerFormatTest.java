package io.seawall.internal.callers;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.callers.Report.Use;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nodes of different releases share these bytes. */
class CallerFormatTest {
  private static final String NAME_BAN = "01 02 0000000000000010 0000000000000020 ff 616e6e";
  private static final String RANGE_BAN =
      "01 00 0000000000000010 0000000000000020 78 00000000000000000000ffffcb007100";
  private static final String REPORT =
      "01 0000000000000007 00000008 0000000000000009 00000001 00000003 00000002";

  @Test
  void rulingsKeepTheirBytes() {
    Ruling name = new Ruling(Target.of("ann"), 2, 16, 32);
    Ruling range = new Ruling(Target.parse("203.0.113.0/24", 64), 0, 16, 32);

    assertThat(name.toBytes()).isEqualTo(bytes(NAME_BAN));
    assertThat(range.toBytes()).isEqualTo(bytes(RANGE_BAN));
    assertThat(Ruling.read(bytes(NAME_BAN))).isEqualTo(name);
    assertThat(Ruling.read(bytes(RANGE_BAN))).isEqualTo(range);
  }

  @Test
  void reportsKeepTheirBytes() {
    Report report = new Report(7, 8, List.of(new Use(9, 1, 3, 2)));

    assertThat(report.toBytes()).isEqualTo(bytes(REPORT));
    assertThat(Report.read(bytes(REPORT))).isEqualTo(report);
  }

  @Test
  void idsAndDigestsKeepTheirValues() {
    assertThat(Target.of("ann").id()).isEqualTo(0x05e341098a12db01L);
    assertThat(Target.of("x".repeat(129)))
        .hasToString("sha256:0ec9eb33e74510bcdd1f2ea55206e82f21649c5c2becbf2b433eb475b34c01bd");
  }

  @Test
  void otherVersionsAndCutBytesAreIgnored() {
    assertThat(Ruling.read(bytes("02" + NAME_BAN.substring(2)))).isNull();
    assertThat(Report.read(bytes("02" + REPORT.substring(2))).uses()).isEmpty();
    for (int length = 0; length < bytes(RANGE_BAN).length; length++) {
      assertThat(Ruling.read(Arrays.copyOf(bytes(RANGE_BAN), length))).isNull();
    }
    for (int length = 0; length < bytes(REPORT).length; length++) {
      assertThat(Report.read(Arrays.copyOf(bytes(REPORT), length)).uses()).isEmpty();
    }
  }

  @Test
  void aBanOnANameThatNoTextCouldLiftIsIgnored() {
    for (String name : List.of("", " ", "203.0.113.7", "203.0.113.0/24", "x".repeat(129))) {
      Ruling ban = new Ruling(new Target(name, 0, 0, 255), 0, 16, 32);

      assertThat(Ruling.read(ban.toBytes())).as(name).isNull();
    }
  }

  @Test
  void aRulingWithImpossibleTimesIsIgnored() {
    long[][] times = {{-1, 32}, {32, 16}, {16, Long.MAX_VALUE}, {Long.MAX_VALUE, Long.MAX_VALUE}};
    for (long[] time : times) {
      assertThat(Ruling.read(new Ruling(Target.of("ann"), 0, time[0], time[1]).toBytes())).isNull();
    }
  }

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }
}
