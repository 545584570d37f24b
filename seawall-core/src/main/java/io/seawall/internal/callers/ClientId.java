package io.seawall.internal.callers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.internal.entry.Sha256;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * What can be limited, banned or allowed: a name, or the addresses that share their first {@code
 * bits}. IPv4 addresses are held in their IPv4-mapped form, so each address has one value.
 */
public record ClientId(String name, long high, long low, int bits) {
  public static final int ADDRESS_BITS = IpRange.ADDRESS_BITS;

  static final int MAX_NAME_LENGTH = 128;

  private static final int NAMED = 255;

  /** The target of a ban or of the allow list. A lone IPv6 address stands for its prefix. */
  public static ClientId parse(String text, int ipv6Prefix) {
    if (Objects.requireNonNull(text, "target").isBlank()) {
      throw new IllegalArgumentException("A target must be a caller or a CIDR range, not blank");
    }
    return Addresses.isMeantAsRange(text)
        ? ofRange(Addresses.range(text))
        : of(text).caller(ipv6Prefix);
  }

  /** The same, but a mistyped address is refused, where it would pass as a name that nobody has. */
  public static ClientId parseStrictly(String text, int ipv6Prefix) {
    ClientId target = parse(text, ipv6Prefix);
    if (target.isName() && Addresses.isMeantAsAddress(text)) {
      throw new IllegalArgumentException(
          "'%s' is not one address or range. Write one like 203.0.113.7 or 203.0.113.0/24, with no space or port"
              .formatted(text));
    }
    return target;
  }

  /** One address or one name. Callers may choose this text, so none is an error or a range. */
  static ClientId of(String text) {
    IpRange address = Addresses.single(text);
    if (address != null) {
      return ofRange(address);
    }
    // As it will come back from Redis, where half a surrogate pair cannot be written.
    byte[] name = text.getBytes(UTF_8);
    boolean listable =
        text.length() <= MAX_NAME_LENGTH && !text.isBlank() && !Addresses.isMeantAsRange(text);
    return named(listable ? new String(name, UTF_8) : "sha256:" + Sha256.hexOf(name));
  }

  /** Reads the rest of the buffer, as {@link #toBytes} wrote it. */
  static ClientId read(ByteBuffer in) {
    int bits = Byte.toUnsignedInt(in.get());
    if (bits == NAMED) {
      return named(UTF_8.decode(in).toString());
    }
    ClientId address = new ClientId("", in.getLong(), in.getLong(), ADDRESS_BITS);
    return address.widen(Math.min(bits, ADDRESS_BITS));
  }

  /** The byte 255 and a name in UTF-8, or the prefix length and the 16 bytes of an address. */
  byte[] toBytes() {
    if (isName()) {
      byte[] text = name.getBytes(UTF_8);
      return ByteBuffer.allocate(1 + text.length).put((byte) NAMED).put(text).array();
    }
    return ByteBuffer.allocate(17).put((byte) bits).putLong(high).putLong(low).array();
  }

  /** From a cryptographic hash, so that no caller can pick a name that uses another's limit. */
  long id() {
    return ByteBuffer.wrap(Sha256.of(toBytes())).getLong();
  }

  /** The caller that this address or name counts as. */
  ClientId caller(int ipv6Prefix) {
    return isName() || range().isIpv4() ? this : widen(ipv6Prefix);
  }

  /** Whether a range of this length could hold this. No IPv6 range holds an IPv4 address. */
  boolean widensTo(int length) {
    return !isName() && range().widensTo(length);
  }

  ClientId widen(int length) {
    return ofRange(range().widen(length));
  }

  boolean isName() {
    return bits == NAMED;
  }

  /** Whether some text parses to this, which is not so for a name that reads as an address. */
  boolean hasText() {
    return !isName() || equals(of(name));
  }

  /** The text that {@link #parse} turns back into this. */
  @Override
  public String toString() {
    return isName() ? name : Addresses.format(range());
  }

  private IpRange range() {
    return new IpRange(high, low, bits);
  }

  private static ClientId ofRange(IpRange range) {
    return new ClientId("", range.high(), range.low(), range.bits());
  }

  private static ClientId named(String name) {
    return new ClientId(name, 0, 0, NAMED);
  }
}
