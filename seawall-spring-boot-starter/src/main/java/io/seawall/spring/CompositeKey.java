package io.seawall.spring;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a cache sees a key that has parts: several arguments, a {@code Pageable}, an
 * array, a map or a DTO. This record's name is part of the keys in Redis, so it cannot change.
 *
 * @param kind {@code "args"} for a method's arguments, else what the key was
 * @param parts the arguments in their order, or a DTO's fields in the order of their names
 */
public record CompositeKey(String kind, List<@Nullable Object> parts) {
  /** The key of a call with no arguments or several, each a number, string, enum or date. */
  public static CompositeKey ofArguments(@Nullable Object... arguments) {
    return new CompositeKey("args", Arrays.asList(arguments));
  }
}
