package io.seawall.spring.caching;

import io.seawall.spring.diagnostics.MisconfigurationException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.context.expression.MethodBasedEvaluationContext;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;

/** Parses, checks and evaluates the SpEL in one method's annotations, as Spring defines it. */
final class Expressions {
  private static final SpelExpressionParser PARSER = new SpelExpressionParser();
  private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();
  private static final Set<String> BUILT_IN = Set.of("#root", "#this", "#result");

  /** What {@code #root} offers. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Root(
      Collection<? extends Cache> caches,
      Method method,
      @Nullable Object[] args,
      Object target,
      Class<?> targetClass) {
    public String methodName() {
      return method.getName();
    }
  }

  private final CachedMethod method;

  /** Holds what SpEL has learnt by reflection, which is too dear to learn again at each call. */
  private final StandardEvaluationContext shared = new StandardEvaluationContext();

  Expressions(CachedMethod method, BeanFactory beans) {
    this.method = method;
    shared.setBeanResolver(new BeanFactoryResolver(beans));
  }

  /** Null for an attribute that is not set. */
  @Nullable SpelExpression parse(String text) {
    return text.isBlank() ? null : PARSER.parseRaw(text);
  }

  /** SpEL reads an unknown variable as null, so that every call would get the same key. */
  void checkVariables(SpelNode node) {
    String name = node.toStringAST();
    boolean known = BUILT_IN.contains(name) || name.matches("#[ap]\\d+") || parameter(name) >= 0;
    if (node instanceof VariableReference && !known) {
      throw new MisconfigurationException(
          "The cache key of %s uses %s, which is not known there.".formatted(method, name),
          method.parameterNames.size() == method.method.getParameterCount()
              ? "Use one of its parameters: " + method.parameterNames + "."
              : "The class has no parameter names. Compile it with -parameters, or write #p0, #p1.");
    }
    for (int i = 0; i < node.getChildCount(); i++) {
      checkVariables(node.getChild(i));
    }
  }

  /** The place of the parameter that is the whole expression, or -1. */
  int parameter(String expression) {
    for (int i = 0; i < method.method.getParameterCount(); i++) {
      String name = method.parameterNames.isEmpty() ? "p" + i : method.parameterNames.get(i);
      if (List.of("#" + name, "#p" + i, "#a" + i).contains(expression.strip())) {
        return i;
      }
    }
    return -1;
  }

  StandardEvaluationContext context(
      Collection<? extends Cache> caches, Object target, @Nullable Object[] arguments) {
    Root root = new Root(caches, method.method, arguments, target, method.targetClass);
    var context = new MethodBasedEvaluationContext(root, method.implementation, arguments, NAMES);
    shared.applyDelegatesTo(context);
    return context;
  }
}
