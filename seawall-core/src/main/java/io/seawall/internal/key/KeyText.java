package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** A growing piece of a Redis name: UTF-8 with percent escapes, and a limit on its size. */
final class KeyText {
  static final int DEFAULT_LIMIT = 64 * 1024;
  static final int MAX_LIMIT = 8 * 1024 * 1024;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** Whether the key has a {@link LocalId} in it. */
  boolean local;

  /** See {@link KeyParts#canonical}. */
  boolean canonical = true;

  final int limit;
  private byte[] bytes = new byte[48];
  private int length;

  /**
   * What counts against the limit. Tags and the growth from escapes do not count, since the user
   * did not write them.
   */
  private int size;

  KeyText() {
    this(DEFAULT_LIMIT);
  }

  KeyText(int limit) {
    this.limit = limit;
  }

  /** The ASCII characters to escape: these, controls, the percent sign and hash-tag braces. */
  static boolean[] escaping(String reserved) {
    boolean[] escapes = new boolean[128];
    Arrays.fill(escapes, 0, ' ', true);
    (reserved + "%{}\u007f").chars().forEach(c -> escapes[c] = true);
    return escapes;
  }

  /** Refuses a key that has at least this many bytes. */
  static void checkSize(long size, int limit) {
    if (size > limit) {
      throw new IllegalArgumentException(
          "The key is larger than %d KiB. Use an id or a digest of it as the key."
              .formatted(limit / 1024));
    }
  }

  /** Appends ASCII that does not count against the limit. */
  KeyText tag(String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      put(ascii.charAt(i));
    }
    return this;
  }

  /** Appends ASCII as it is. */
  KeyText plain(String ascii) {
    count(ascii.length());
    return tag(ascii);
  }

  KeyText escaped(String text, boolean[] escapes) {
    count(text.length());
    int i = 0;
    while (i < text.length()) {
      int point = text.codePointAt(i);
      if (point < 128) {
        put((byte) point, escapes);
      } else {
        putBeyondAscii(point);
      }
      i += Character.charCount(point);
    }
    return this;
  }

  KeyText escaped(byte[] raw, boolean[] escapes) {
    count(raw.length);
    for (byte b : raw) {
      put(b, escapes);
    }
    return this;
  }

  int length() {
    return length;
  }

  /** Removes and returns the bytes from a position on. They still count against the limit. */
  byte[] cut(int from) {
    byte[] tail = Arrays.copyOfRange(bytes, from, length);
    length = from;
    return tail;
  }

  /** Appends bytes that were counted before. */
  void paste(byte[] counted) {
    for (byte b : counted) {
      put(b);
    }
  }

  byte[] toBytes() {
    return Arrays.copyOf(bytes, length);
  }

  byte[] toBytesAfter(byte[] prefix) {
    byte[] whole = Arrays.copyOf(prefix, prefix.length + length);
    System.arraycopy(bytes, 0, whole, prefix.length, length);
    return whole;
  }

  private void putBeyondAscii(int point) {
    if (Character.getType(point) == Character.SURROGATE) {
      // UTF-8 would turn every unpaired surrogate into the same question mark.
      tag("%u" + HEX.toHexDigits((char) point));
    } else {
      byte[] utf8 = Character.toString(point).getBytes(UTF_8);
      count(utf8.length - Character.charCount(point));
      paste(utf8);
    }
  }

  private void count(int more) {
    checkSize((long) size + more, limit);
    size += more;
  }

  private void put(byte b, boolean[] escapes) {
    if (b >= 0 && escapes[b]) {
      put('%');
      put(HEX.toHighHexDigit(b));
      put(HEX.toLowHexDigit(b));
    } else {
      put(b);
    }
  }

  private void put(int b) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, length * 2);
    }
    bytes[length++] = (byte) b;
  }
}
