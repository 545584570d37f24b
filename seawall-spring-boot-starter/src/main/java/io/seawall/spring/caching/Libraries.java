package io.seawall.spring.caching;

import org.springframework.util.ClassUtils;

/** Which of the optional libraries the application has. */
final class Libraries {
  static final boolean REACTOR = has("reactor.core.publisher.Mono");
  static final boolean TRANSACTIONS = has("org.springframework.transaction.ReactiveTransaction");
  static final boolean CONTEXT_PROPAGATION = has("io.micrometer.context.ContextSnapshotFactory");

  private Libraries() {}

  private static boolean has(String className) {
    return ClassUtils.isPresent(className, Libraries.class.getClassLoader());
  }
}
