package io.seawall.cli.invalidate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.CacheBuilder;
import io.seawall.KeyEncoder;
import io.seawall.cli.text.CommandException;
import io.seawall.spring.CompositeKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a line into the very object that the application uses as its key. */
public final class KeyType {
  private static final Pattern QUOTED = Pattern.compile("(?s)^\"(.*)\"$");
  private static final char UNDECODABLE = '\uFFFD';

  private final List<Scalar> parts;
  private final Function<List<Object>, Object> assembly;
  private final boolean encoded;

  private KeyType(List<Scalar> parts, Function<List<Object>, Object> assembly, boolean encoded) {
    this.parts = parts;
    this.assembly = assembly;
    this.encoded = encoded;
  }

  /** Reads the value of {@code --key-type}. */
  public static KeyType named(String name) {
    if (name.startsWith("args:")) {
      List<Scalar> parts = parts(name);
      if (parts.size() == 1) {
        throw new CommandException(
            "Spring uses a lone argument as the key itself; write --key-type " + parts.get(0));
      }
      return new KeyType(parts, arguments -> CompositeKey.ofArguments(arguments.toArray()), false);
    } else if (name.startsWith("list:")) {
      return new KeyType(parts(name), items -> items, false);
    }
    boolean encoded = name.equals("encoded");
    Scalar scalar = encoded ? Scalar.STRING : Scalar.named(name);
    return new KeyType(List.of(scalar), only -> only.get(0), encoded);
  }

  /** Makes a cache store its keys as the application's does. */
  public void applyTo(CacheBuilder<Object, ?> cache) {
    if (encoded) {
      cache.keyEncoder(KeyEncoder.ofKeyAlone(key -> key.toString().getBytes(UTF_8)));
    }
  }

  /**
   * The keys that a line may mean. Spaces or double quotes around a string can be a part of it, or
   * be left by whatever wrote the line. Then both keys are given: one invalidation too many costs a
   * load, and one too few leaves a stale value.
   *
   * @throws IllegalArgumentException with the reason and the remedy, if the line is no such key
   */
  public List<Object> read(String line) {
    if (line.indexOf(0) >= 0 || line.indexOf(UNDECODABLE) >= 0) {
      throw new IllegalArgumentException("it is not UTF-8 text; send UTF-8 on standard input");
    }
    String[] fields = parts.size() == 1 ? new String[] {line} : line.split("\t", -1);
    if (fields.length != parts.size()) {
      throw new IllegalArgumentException(
          "the key type has %d parts; put one tab between each two".formatted(parts.size()));
    }
    List<Object> tidy = new ArrayList<>();
    List<Object> literal = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      Object part = parts.get(i).parse(QUOTED.matcher(fields[i].strip()).replaceFirst("$1"));
      tidy.add(part);
      literal.add(part instanceof String ? fields[i] : part);
    }
    return Stream.of(tidy, literal).distinct().map(assembly).toList();
  }

  private static List<Scalar> parts(String name) {
    String list = name.substring(name.indexOf(':') + 1);
    return Stream.of(list.split(",", -1)).map(Scalar::named).toList();
  }
}
