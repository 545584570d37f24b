package io.seawall.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of Redis's protocol, version 2 or 3, into whole messages. */
final class Resp {
  /** One request or reply: its bytes as they came, and their meaning. */
  static final class Message {
    final byte[] bytes;
    final @Nullable Object value;

    private Message(byte[] bytes, @Nullable Object value) {
      this.bytes = bytes;
      this.value = value;
    }

    boolean isError() {
      return bytes[0] == '-' || bytes[0] == '!';
    }

    /** Whether the server sent this unasked. */
    boolean isPush() {
      return bytes[0] == '>';
    }
  }

  private final InputStream in;
  private final ByteArrayOutputStream consumed = new ByteArrayOutputStream();

  Resp(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  static byte[] request(Object... args) {
    return reply(List.of(args));
  }

  /** Encodes null, a list, or bytes. Anything else goes as its text. */
  static byte[] reply(@Nullable Object value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (value == null) {
      out.writeBytes("$-1\r\n".getBytes(UTF_8));
    } else if (value instanceof List<?> list) {
      out.writeBytes(("*" + list.size() + "\r\n").getBytes(UTF_8));
      list.forEach(item -> out.writeBytes(reply(item)));
    } else {
      byte[] bytes = value instanceof byte[] raw ? raw : value.toString().getBytes(UTF_8);
      out.writeBytes(("$" + bytes.length + "\r\n").getBytes(UTF_8));
      out.writeBytes(bytes);
      out.writeBytes("\r\n".getBytes(UTF_8));
    }
    return out.toByteArray();
  }

  static String text(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return String.join("\n", list.stream().map(Resp::text).toList());
    }
    return value instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(value);
  }

  Message next() throws IOException {
    consumed.reset();
    Object value = value();
    return new Message(consumed.toByteArray(), value);
  }

  private @Nullable Object value() throws IOException {
    String line = line();
    if (line.isEmpty()) {
      return value();
    }
    String rest = line.substring(1);
    return switch (line.charAt(0)) {
      case '+', '-', ',', '#', '(' -> rest.getBytes(UTF_8);
      case ':' -> Long.valueOf(rest);
      case '_' -> null;
      case '$', '=', '!' -> blob(Integer.parseInt(rest));
      case '*', '~', '>' -> list(Integer.parseInt(rest));
      case '%' -> list(2 * Integer.parseInt(rest));
      default -> List.of(line.split(" ", -1)); // An inline command.
    };
  }

  private byte @Nullable [] blob(int length) throws IOException {
    if (length < 0) {
      return null;
    }
    byte[] bytes = in.readNBytes(length);
    consumed.writeBytes(bytes);
    line();
    return bytes;
  }

  private @Nullable List<@Nullable Object> list(int size) throws IOException {
    if (size < 0) {
      return null;
    }
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      items.add(value());
    }
    return items;
  }

  private String line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b = in.read(); b != '\n'; b = in.read()) {
      if (b < 0) {
        throw new EOFException("the connection was closed");
      }
      line.write(b);
    }
    line.writeTo(consumed);
    consumed.write('\n');
    return line.toString(UTF_8).stripTrailing();
  }
}
