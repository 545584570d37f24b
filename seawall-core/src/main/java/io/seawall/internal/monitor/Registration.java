package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node's record in the {@link Registry}. Version 1 is the node's id, its namespace and its
 * caches, each form-encoded, with a space between them.
 */
record Registration(String node, String namespace, List<String> caches) {
  private static final int MAX_NAMESPACE_LENGTH = 256;

  /** Null if the text is damaged, or its namespace cannot be printed in a message. */
  static @Nullable Registration from(String text) {
    List<String> words;
    try {
      words = Stream.of(text.split(" ")).map(word -> URLDecoder.decode(word, UTF_8)).toList();
    } catch (IllegalArgumentException damaged) {
      return null;
    }
    return words.size() > 2 && isPrintable(words.get(1))
        ? new Registration(words.get(0), words.get(1), words.subList(2, words.size()))
        : null;
  }

  String toText() {
    return Stream.concat(Stream.of(node, namespace), caches.stream())
        .map(word -> URLEncoder.encode(word, UTF_8))
        .collect(Collectors.joining(" "));
  }

  private static boolean isPrintable(String name) {
    return !name.isBlank()
        && name.length() <= MAX_NAMESPACE_LENGTH
        && name.chars().noneMatch(Character::isISOControl);
  }
}
