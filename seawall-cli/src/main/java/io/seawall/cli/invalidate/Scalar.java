package io.seawall.cli.invalidate;

import io.seawall.cli.text.CommandException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The types of keys without parts that a line of text can name. */
enum Scalar {
  LONG("42", Long::valueOf),
  INT("42", Integer::valueOf),
  SHORT("42", Short::valueOf),
  STRING("alice", text -> text),
  UUID("123e4567-e89b-12d3-a456-426614174000", Scalar::uuid),
  BOOLEAN("true", Scalar::truth),
  BIGINT("42", BigInteger::new),
  DECIMAL("1.50", BigDecimal::new),
  DATE("2027-01-31", LocalDate::parse),
  DATETIME("2027-01-31T09:30:00", LocalDateTime::parse),
  INSTANT("2027-01-31T09:30:00Z", Instant::parse);

  private static final int UUID_LENGTH = 36;

  private final String example;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a pure function.
  private final Function<String, Object> parser;

  Scalar(String example, Function<String, Object> parser) {
    this.example = example;
    this.parser = parser;
  }

  static Scalar named(String name) {
    return Stream.of(values())
        .filter(scalar -> scalar.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandException(
                    ("there is no key type '%s'; choose from %s, args:TYPE,TYPE, list:TYPE,TYPE"
                            + " and encoded. Other keys need Java, as docs/commands.md shows")
                        .formatted(name, names())));
  }

  /** Throws {@link IllegalArgumentException} with what the text should have been. */
  Object parse(String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(
          "a key of type %s looks like %s; mend it or --key-type".formatted(this, example), e);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String names() {
    return Stream.of(values()).map(Scalar::toString).collect(Collectors.joining(", "));
  }

  /** The JDK pads a UUID that was cut short, which would make it another key. */
  private static Object uuid(String text) {
    if (text.length() != UUID_LENGTH) {
      throw new IllegalArgumentException();
    }
    return java.util.UUID.fromString(text);
  }

  /** The JDK takes any other word for false. */
  private static Object truth(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException();
    }
    return Boolean.valueOf(text);
  }
}
