package io.seawall.benchmarks.client;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/**
 * Generated text that compresses about as well as real text: Deflate leaves two fifths of 12 KB of
 * this prose, as it does of the GPL or of this project's manual. A seed always gives the same.
 */
public final class Texts {
  private static final List<String> COMMON =
      List.of(
          ("the of and to a in that is for it with as was on be by this not are at from or have an"
                  + " which they you but we all their has will one been more when if can there would")
              .split(" "));
  private static final List<String> ONSETS =
      List.of("b c d f g h l m n p r s t v w br ch cl gr pl pr sh st th tr".split(" "));
  private static final List<String> RHYMES =
      List.of("a e i o u al an ar ea ed en er es ic in ion it on or ou ent ing".split(" "));
  private static final List<String> STATES = List.of("paid", "packed", "shipped", "returned");
  private static final List<String> VOCABULARY = vocabulary(20_000);
  private static final JsonMapper JSON = new JsonMapper();

  private record Order(
      UUID id,
      String createdAt,
      String status,
      String customer,
      int productId,
      int quantity,
      int priceCents,
      String note) {}

  private final List<String> phrases = new ArrayList<>();
  private final Random random;

  public Texts(long seed) {
    random = new Random(seed);
  }

  /** Sentences, of exactly this many characters. */
  public String prose(int length) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(sentence()).append(random.nextInt(6) == 0 ? '\n' : ' ');
    }
    return text.substring(0, length);
  }

  /** An array of orders, of at most this many characters and less than one order fewer. */
  public String json(int length) {
    StringJoiner orders = new StringJoiner(",", "[", "]");
    for (String next = order(); orders.length() + next.length() < length; next = order()) {
      orders.add(next);
    }
    return orders.toString();
  }

  private String order() {
    return JSON.writeValueAsString(
        new Order(
            new UUID(random.nextLong(), random.nextLong()),
            Instant.ofEpochSecond(1_700_000_000 + random.nextInt(30_000_000)).toString(),
            STATES.get(random.nextInt(STATES.size())),
            word() + "." + word() + "@example.com",
            random.nextInt(1_000_000),
            1 + random.nextInt(5),
            random.nextInt(50_000),
            sentence()));
  }

  private String sentence() {
    StringBuilder sentence = new StringBuilder(phrase());
    sentence.setCharAt(0, Character.toUpperCase(sentence.charAt(0)));
    for (int left = 2 + random.nextInt(10); left > 0; left--) {
      sentence.append(random.nextInt(6) == 0 ? ", " : " ").append(phrase());
    }
    return sentence.append('.').toString();
  }

  /** A text has a subject, so every third phrase is one of the last few hundred again. */
  private String phrase() {
    if (!phrases.isEmpty() && random.nextInt(3) == 0) {
      return phrases.get(phrases.size() - 1 - random.nextInt(Math.min(phrases.size(), 300)));
    }
    String phrase = word() + " " + word();
    phrases.add(phrase);
    return phrase;
  }

  /** By Zipf's law: a word's frequency is the inverse of its rank. */
  private String word() {
    return VOCABULARY.get((int) Math.pow(VOCABULARY.size(), random.nextDouble()) - 1);
  }

  /** The commonest words of English, and then made-up ones. */
  private static List<String> vocabulary(int size) {
    Random random = new Random(0);
    List<String> words = new ArrayList<>(COMMON);
    while (words.size() < size) {
      StringBuilder word = new StringBuilder();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        word.append(ONSETS.get(random.nextInt(ONSETS.size())));
        word.append(RHYMES.get(random.nextInt(RHYMES.size())));
      }
      words.add(word.toString());
    }
    return words;
  }
}
