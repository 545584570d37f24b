package io.seawall.cli;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the passwords of a command line out of messages, which often quote a URI. */
final class Passwords {
  /** After "user:", or alone, before a URI's last "@"; and in a password parameter. */
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile("://(?:[^:@]*:)?(.+)@"),
          Pattern.compile("(?i)password=([^&]+)"),
          Pattern.compile("(?i)password=([^&;]+)"));

  private final List<String> secrets;

  Passwords(String... args) {
    secrets =
        Stream.of(args)
            .flatMap(arg -> PLACES.stream().flatMap(place -> place.matcher(arg).results()))
            .map(match -> match.group(1))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  String hideIn(String message) {
    String hidden = message;
    for (String secret : secrets) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }
}
