package io.seawall.internal.callers;

/**
 * The IP addresses that share their first {@code bits}. IPv4 addresses are held in their
 * IPv4-mapped form, so each address has one value.
 */
record IpRange(long high, long low, int bits) {
  static final int ADDRESS_BITS = 128;
  static final int IPV4_START = 96;

  /** Whether a range of this length could contain this. No IPv6 range contains an IPv4 address. */
  boolean widensTo(int length) {
    return length <= bits && (length >= IPV4_START || !isIpv4());
  }

  IpRange widen(int length) {
    return new IpRange(high & mask(length), low & mask(length - Long.SIZE), length);
  }

  boolean isIpv4() {
    return high == 0 && low >>> Integer.SIZE == 0xffff;
  }

  private static long mask(int ones) {
    return ones <= 0 ? 0 : -1L << (Long.SIZE - Math.min(ones, Long.SIZE));
  }
}
