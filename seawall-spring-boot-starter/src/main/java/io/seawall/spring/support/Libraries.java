package io.seawall.spring.support;

import org.springframework.util.ClassUtils;

/** Which of the optional libraries the application has. */
public final class Libraries {
  public static final boolean REACTOR = has("reactor.core.publisher.Mono");
  public static final boolean TRANSACTIONS =
      has("org.springframework.transaction.ReactiveTransaction");
  public static final boolean CONTEXT_PROPAGATION =
      has("io.micrometer.context.ContextSnapshotFactory");

  public static final boolean COROUTINES = REACTOR && has("kotlinx.coroutines.reactor.MonoKt");

  public static final boolean TRACING = has("io.micrometer.tracing.Tracer");

  private Libraries() {}

  private static boolean has(String className) {
    return ClassUtils.isPresent(className, Libraries.class.getClassLoader());
  }
}
