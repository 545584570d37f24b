package io.seawall.spring;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A twin of the starter's record. A key is stored under its record's name, so this one addresses
 * the same entries without bringing Spring into the command. A test keeps the two alike, so either
 * will do where both are on a class path.
 */
public record CompositeKey(String kind, List<@Nullable Object> parts) {
  /** The key of a call with several arguments. */
  public static CompositeKey ofArguments(@Nullable Object... arguments) {
    return new CompositeKey("args", Arrays.asList(arguments));
  }
}
