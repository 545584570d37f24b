package io.seawall.internal.callers;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** IP addresses and CIDR ranges, to and from text. Nothing here asks DNS. */
final class Addresses {
  /** Without the old short forms, by which the user "42" would be the address 0.0.0.42. */
  private static final IPAddressStringParameters STRICT =
      new IPAddressStringParameters.Builder()
          .allowSingleSegment(false)
          .allow_inet_aton(false)
          .toParams();

  /** Digits and separators, leaving out the brackets and the zone that some servers add. */
  private static final Pattern ADDRESS =
      Pattern.compile("\\s*\\[?(\\p{XDigit}*[.:][\\p{XDigit}.:]+)(?:%[\\w.-]+)?]?\\s*");

  private static final Pattern CIDR = Pattern.compile("([^/]+)/(\\d{1,3})\\s*");

  /** CIDR, and the attempts at a range that would otherwise pass as a name and match nobody. */
  private static final Pattern RANGE_LIKE =
      Pattern.compile(
          "\\s*(?:(?:\\d+\\.[\\d.]+|\\[?\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}.:]*]?)/[\\d./-]*"
              + "|\\d+\\.[\\d.]*\\*[\\d.*]*"
              + "|(?:\\d+\\.){3}\\d+-[\\d.]+)\\s*");

  /** Text of nothing but what addresses and lists of them are written with. */
  private static final Pattern ADDRESS_CHARACTERS =
      Pattern.compile("[\\p{XDigit}\\p{Z}\\s.:/,;*%\\[\\]-]+");

  /** Three parts of an IPv4 address, or more colons than a MAC address has. */
  private static final Pattern PART_OF_ADDRESS =
      Pattern.compile("\\d\\.+\\d++\\.+\\d|::|(?::\\p{XDigit}++){6}");

  /** Longer text is never matched against the patterns. */
  private static final int MAX_LENGTH = 128;

  private Addresses() {}

  /** Null unless the text is exactly one address. */
  static @Nullable IpRange single(String text) {
    Matcher parts = ADDRESS.matcher(text);
    if (text.length() > MAX_LENGTH || !parts.matches()) {
      return null;
    }
    IPAddress address = new IPAddressString(parts.group(1), STRICT).getAddress();
    if (address == null) {
      return null;
    }
    ByteBuffer bytes = ByteBuffer.wrap(address.getBytes());
    return address.isIPv4()
        ? new IpRange(
            0, 0xffff_0000_0000L | Integer.toUnsignedLong(bytes.getInt()), IpRange.ADDRESS_BITS)
        : new IpRange(bytes.getLong(), bytes.getLong(), IpRange.ADDRESS_BITS);
  }

  static boolean isMeantAsRange(String text) {
    return text.length() <= MAX_LENGTH && RANGE_LIKE.matcher(text).matches();
  }

  static boolean isMeantAsAddress(String text) {
    // Chinese input methods give full-width characters, and a full stop of their own.
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('。', '.');
    return ADDRESS_CHARACTERS.matcher(plain).matches() && PART_OF_ADDRESS.matcher(plain).find();
  }

  static IpRange range(String text) {
    Matcher parts = CIDR.matcher(text);
    IpRange start = parts.matches() ? single(parts.group(1)) : null;
    if (start == null) {
      throw malformed(text);
    }
    int bits = Integer.parseInt(parts.group(2)) + (text.contains(":") ? 0 : IpRange.IPV4_START);
    if (!start.widensTo(bits)) {
      throw malformed(text);
    }
    IpRange range = start.widen(bits);
    if (range.high() != start.high() || range.low() != start.low()) {
      throw new IllegalArgumentException(
          "'%s' has bits set beyond its prefix. The range that holds it is %s"
              .formatted(text, format(range)));
    }
    return range;
  }

  static String format(IpRange range) {
    if (range.isIpv4()) {
      String start = new IPv4Address((int) range.low()).toCanonicalString();
      return range.bits() == IpRange.ADDRESS_BITS
          ? start
          : start + "/" + (range.bits() - IpRange.IPV4_START);
    }
    byte[] start = ByteBuffer.allocate(16).putLong(range.high()).putLong(range.low()).array();
    return new IPv6Address(start).toCanonicalString() + "/" + range.bits();
  }

  private static IllegalArgumentException malformed(String text) {
    return new IllegalArgumentException(
        "'%s' is not a CIDR range. Write one like 203.0.113.0/24 or 2001:db8::/32".formatted(text));
  }
}
