package io.seawall.spring.methods;

import java.lang.reflect.Method;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.context.expression.MethodBasedEvaluationContext;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;

/** Parses, checks and evaluates the SpEL in one method's annotations, as Spring defines it. */
public final class Expressions {
  private static final SpelExpressionParser PARSER = new SpelExpressionParser();
  private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();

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

  /** Holds SpEL's reflection caches, which are too expensive to rebuild at each call. */
  private final StandardEvaluationContext shared = new StandardEvaluationContext();

  public Expressions(CachedMethod method, BeanFactory beans) {
    this.method = method;
    shared.setBeanResolver(new BeanFactoryResolver(beans));
  }

  /** Null for an attribute that is not set. */
  public static @Nullable SpelExpression parse(String text) {
    return text.isBlank() ? null : PARSER.parseRaw(text);
  }

  public StandardEvaluationContext context(
      Collection<? extends Cache> caches, Object target, @Nullable Object[] arguments) {
    Root root = new Root(caches, method.method, arguments, target, method.targetClass);
    var context = new MethodBasedEvaluationContext(root, method.implementation, arguments, NAMES);
    shared.applyDelegatesTo(context);
    return context;
  }

  /** The value of an expression whose root is the given object. */
  public @Nullable Object valueOn(Object root, SpelExpression expression) {
    return expression.getValue(shared, root);
  }
}
