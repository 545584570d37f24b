package io.seawall.internal.callers;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.callers.UsageReport.Use;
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
  void banRecordsKeepTheirBytes() {
    BanRecord name = new BanRecord(ClientId.of("ann"), 2, 16, 32);
    BanRecord range = new BanRecord(ClientId.parse("203.0.113.0/24", 64), 0, 16, 32);

    assertThat(name.toBytes()).isEqualTo(bytes(NAME_BAN));
    assertThat(range.toBytes()).isEqualTo(bytes(RANGE_BAN));
    assertThat(BanRecord.read(bytes(NAME_BAN))).isEqualTo(name);
    assertThat(BanRecord.read(bytes(RANGE_BAN))).isEqualTo(range);
  }

  @Test
  void reportsKeepTheirBytes() {
    UsageReport report = new UsageReport(7, 8, List.of(new Use(9, 1, 3, 2)));

    assertThat(report.toBytes()).isEqualTo(bytes(REPORT));
    assertThat(UsageReport.read(bytes(REPORT))).isEqualTo(report);
  }

  @Test
  void idsAndDigestsKeepTheirValues() {
    assertThat(ClientId.of("ann").id()).isEqualTo(0x05e341098a12db01L);
    assertThat(ClientId.of("x".repeat(129)))
        .hasToString("sha256:0ec9eb33e74510bcdd1f2ea55206e82f21649c5c2becbf2b433eb475b34c01bd");
  }

  @Test
  void otherVersionsAndCutBytesAreIgnored() {
    assertThat(BanRecord.read(bytes("02" + NAME_BAN.substring(2)))).isNull();
    assertThat(UsageReport.read(bytes("02" + REPORT.substring(2))).uses()).isEmpty();
    for (int length = 0; length < bytes(RANGE_BAN).length; length++) {
      assertThat(BanRecord.read(Arrays.copyOf(bytes(RANGE_BAN), length))).isNull();
    }
    for (int length = 0; length < bytes(REPORT).length; length++) {
      assertThat(UsageReport.read(Arrays.copyOf(bytes(REPORT), length)).uses()).isEmpty();
    }
  }

  @Test
  void aBanOnANameThatNoTextCouldLiftIsIgnored() {
    for (String name : List.of("", " ", "203.0.113.7", "203.0.113.0/24", "x".repeat(129))) {
      BanRecord ban = new BanRecord(new ClientId(name, 0, 0, 255), 0, 16, 32);

      assertThat(BanRecord.read(ban.toBytes())).as(name).isNull();
    }
  }

  @Test
  void aBanRecordWithImpossibleTimesIsIgnored() {
    long[][] times = {{-1, 32}, {32, 16}, {16, Long.MAX_VALUE}, {Long.MAX_VALUE, Long.MAX_VALUE}};
    for (long[] time : times) {
      assertThat(BanRecord.read(new BanRecord(ClientId.of("ann"), 0, time[0], time[1]).toBytes()))
          .isNull();
    }
  }

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }
}
