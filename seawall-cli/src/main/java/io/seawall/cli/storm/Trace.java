package io.seawall.cli.storm;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Keys in the order in which they are read, and the distinct ones among them. */
public record Trace(String name, List<String> requests, List<String> keys) {
  static Trace of(String name, List<String> requests) {
    return new Trace(name, requests, requests.stream().distinct().toList());
  }

  /** Reads a file of one key a line, plain or gzip. */
  public static Trace read(Path file) {
    return of(String.valueOf(file.getFileName()), TraceFile.read(file));
  }

  /** Whether the first line is the only one without a digit, as a heading above ids is. */
  public boolean seemsToHaveHeading() {
    return requests.size() > 1
        && !hasDigit(requests.get(0))
        && requests.stream().skip(1).allMatch(Trace::hasDigit);
  }

  private static boolean hasDigit(String key) {
    return key.chars().anyMatch(Character::isDigit);
  }

  /** The same in every run. The key of rank n is read about 1/n as often as the first. */
  public static Trace generated() {
    Random random = new Random(1);
    return of(
        "a generated, skewed workload",
        Stream.generate(() -> "product-" + (int) Math.pow(20_000, random.nextDouble()))
            .limit(100_000)
            .toList());
  }
}
