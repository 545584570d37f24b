package io.seawall.internal.callers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import java.util.List;
import java.util.stream.Stream;

/** Any text names a caller. As the target of a ban it is understood, or refused with a reason. */
public final class AddressFuzz implements FuzzTarget {
  private static final int IPV6_PREFIX = 64;

  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            "ann",
            "203.0.113.7",
            "203.0.113.0/24",
            "203.0.113.*",
            "203.0.113.1-9",
            "[2001:db8::1%eth0]",
            "2001:db8::/32",
            "::ffff:203.0.113.0/120")
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  @Override
  public void check(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    checkSpellings(ClientId.of(text).caller(IPV6_PREFIX));
    ClientId target;
    try {
      target = ClientId.parse(text, IPV6_PREFIX);
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal.getMessage()).containsAnyOf("CIDR range", "beyond its prefix");
      return;
    }
    checkSpellings(target);
  }

  /** A ban must reach the other nodes, and be lifted by the text that lists it. */
  private static void checkSpellings(ClientId target) {
    BanRecord ban = new BanRecord(target, 0, 1, 2);
    assertThat(BanRecord.read(ban.toBytes())).isEqualTo(ban);
    assertThat(ClientId.parse(target.toString(), IPV6_PREFIX)).isEqualTo(target);
  }
}
