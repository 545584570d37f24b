package io.seawall.spring.methods;

import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;

/**
 * A variable in a cache key that is no parameter, which SpEL reads as null.
 *
 * @param silent whether the key still gets a value, so that different calls share it. Else the call
 *     fails, as it does under any cache.
 */
public record UnknownVariable(CachedMethod method, String name, boolean silent) {
  private static final Set<String> BUILT_IN = Set.of("#root", "#this", "#result");

  /**
   * The worst one in the key, or null. A key that does not parse is left for its call to report.
   */
  public static @Nullable UnknownVariable in(CacheOperation operation, CachedMethod method) {
    return in(operation.getKey(), method);
  }

  static @Nullable UnknownVariable in(String expression, CachedMethod method) {
    try {
      SpelExpression key = Expressions.parse(expression);
      return key == null
          ? null
          : all(key.getAST(), true, method)
              .max(Comparator.comparing(UnknownVariable::silent))
              .orElse(null);
    } catch (ParseException e) {
      return null;
    }
  }

  public MisconfigurationException asException() {
    return new MisconfigurationException(
        "The cache key of %s uses %s, which is not known there.".formatted(method, name),
        method.parameterNames.size() == method.method.getParameterCount()
            ? "Use one of its parameters: " + method.parameterNames + "."
            : "The class has no parameter names. Compile it with -parameters, or write #p0, #p1.");
  }

  private static Stream<UnknownVariable> all(
      SpelNode node, boolean nullFails, CachedMethod method) {
    String text = node.toStringAST();
    if (node instanceof VariableReference) {
      boolean known =
          BUILT_IN.contains(text)
              || (method.bulk != null && text.equals("#id"))
              || text.matches("#[ap]\\d+")
              || method.parameterNamed(text) >= 0;
      boolean silent = !nullFails && method.method.getParameterCount() > 0;
      return known ? Stream.empty() : Stream.of(new UnknownVariable(method, text, silent));
    }
    boolean dereferences =
        node instanceof org.springframework.expression.spel.ast.CompoundExpression
            && !text.contains("?.");
    return IntStream.range(0, node.getChildCount())
        .boxed()
        .flatMap(i -> all(node.getChild(i), dereferences, method));
  }
}
