package io.seawall.spring.diagnostics;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A mistake in the application's set-up. At start-up Boot shows it without a stack trace. */
public final class MisconfigurationException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  final String problem;
  final String remedy;

  /** Both are whole sentences, and hold no secret. */
  public MisconfigurationException(String problem, String remedy) {
    this(problem, remedy, null);
  }

  /** With the failure that showed the problem. */
  public MisconfigurationException(String problem, String remedy, @Nullable Throwable cause) {
    super(problem + " " + remedy, cause);
    this.problem = problem;
    this.remedy = remedy;
  }

  /** One exception for several. A remedy that they share is given once. */
  public static MisconfigurationException of(List<MisconfigurationException> all) {
    if (all.size() == 1) {
      return all.get(0);
    }
    var combined =
        new MisconfigurationException(lines(all, it -> it.problem), lines(all, it -> it.remedy));
    all.stream().map(Throwable::getCause).filter(Objects::nonNull).forEach(combined::addSuppressed);
    return combined;
  }

  private static String lines(
      List<MisconfigurationException> all, Function<MisconfigurationException, String> part) {
    return all.stream()
        .map(part)
        .flatMap(String::lines)
        .distinct()
        .collect(Collectors.joining("\n"));
  }
}
