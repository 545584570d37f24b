package io.seawall.internal.key;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a key as text that depends only on its classes and contents. Commas and parentheses are
 * escaped inside every scalar, so a text can be read in only one way.
 *
 * <pre>
 * 42   i:42   s:alice   bytes:raw   enum:com.shop.Size.LARGE   custom:from-an-encoder
 * list(1,null)   set(s:a,s:b)   record:com.shop.Sku(42,s:red)   object:com.shop.Query(i:2,s:red)
 * </pre>
 *
 * <p>The format carries no version, because nodes of every release must delete the same name. It
 * can only gain new tags.
 */
final class KeyWriter {
  private static final int MAX_DEPTH = 256;
  private static final boolean[] ESCAPES = KeyText.escaping("(),");

  static final KeySplitter SPLITTER =
      new KeySplitter(new EqualKeys(key -> of(key.parts(), KeyText.MAX_LIMIT).toBytes()));

  private KeyWriter() {}

  static KeyText of(Object key, int limit) {
    KeyText out = new KeyText(limit);
    write(out, key, 0);
    return out;
  }

  static KeyText ofCustom(byte[] encoded) {
    return new KeyText().tag("custom:").escaped(encoded, ESCAPES);
  }

  private static void write(KeyText out, @Nullable Object key, int depth) {
    if (key == null) {
      out.plain("null");
      return;
    }
    KeyScalar scalar = KeyScalar.BY_CLASS.get(key.getClass());
    if (scalar != null) {
      out.tag(scalar.tag()).escaped(scalar.text().apply(key), ESCAPES);
    } else if (key instanceof byte[] bytes) {
      out.tag("bytes:").escaped(bytes, ESCAPES);
    } else if (key instanceof Enum<?> constant) {
      out.tag("enum:").escaped(constant.getDeclaringClass().getName(), ESCAPES);
      out.plain(".").escaped(constant.name(), ESCAPES);
    } else if (key instanceof LocalId id) {
      out.tag("local:").plain(Long.toString(id.number())).local = true;
    } else if (depth == MAX_DEPTH) {
      throw new IllegalArgumentException(
          "The key is nested more than " + MAX_DEPTH + " deep, or contains itself. Flatten it.");
    } else if (key instanceof List<?> list && ContainerKeys.isNamedByItems(list)) {
      writeInOrder(out.tag("list"), list, depth + 1);
    } else if (key instanceof Set<?> set && ContainerKeys.isNamedByItems(set)) {
      writeSorted(out.tag("set"), set, depth + 1);
    } else {
      boolean record = key instanceof Record;
      KeyParts parts = record ? SPLITTER.splitRecord(key) : SPLITTER.split(key, depth);
      out.canonical &= parts.canonical();
      out.tag(record ? "record:" : "object:").escaped(parts.kind(), ESCAPES);
      writeInOrder(out, parts.parts(), depth + 1);
    }
  }

  private static void writeInOrder(KeyText out, List<?> parts, int depth) {
    String separator = "";
    out.plain("(");
    for (Object part : parts) {
      write(out.plain(separator), part, depth);
      separator = ",";
    }
    out.plain(")");
  }

  private static void writeSorted(KeyText out, Set<?> parts, int depth) {
    int start = out.plain("(").length();
    List<byte[]> written = new ArrayList<>();
    for (Object part : parts) {
      write(out, part, depth);
      written.add(out.cut(start));
    }
    written.sort(Arrays::compareUnsigned);
    String separator = "";
    for (byte[] part : written) {
      out.plain(separator).paste(part);
      separator = ",";
    }
    out.plain(")");
  }
}
