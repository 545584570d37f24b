package io.seawall.spring.caching;

import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheableOperation;

/** What start-up finds that cannot be protected, or that will not do what its author meant. */
final class Warnings {
  private static final Pattern VETOES_NULL = Pattern.compile("#result\\s*==\\s*null");

  private final Set<String> found = new LinkedHashSet<>();

  void add(String warning) {
    found.add(warning);
  }

  Set<String> all() {
    return found;
  }

  /**
   * Examines an operation, and throws if it would give wrong answers.
   *
   * @param foreign the names of its caches that other providers serve
   */
  void examine(CachedMethod method, CacheOperation operation, List<String> foreign) {
    int modifiers = method.implementation.getModifiers();
    if (Modifier.isFinal(modifiers) && !Proxy.isProxyClass(method.targetClass)) {
      add(method + " is final, so a class proxy cannot cache it.");
    }
    boolean ours = foreign.size() < operation.getCacheNames().size();
    UnknownVariable unknown = ours ? UnknownVariable.in(operation, method) : null;
    if (unknown != null && unknown.silent() && operation instanceof CacheableOperation) {
      throw unknown.asException();
    } else if (unknown != null) {
      add(String.valueOf(unknown.asException().getMessage()));
    }
    if (operation instanceof CacheableOperation read) {
      examineRead(method, read, foreign);
    }
  }

  private void examineRead(CachedMethod method, CacheableOperation read, List<String> foreign) {
    if (!foreign.isEmpty()) {
      add(
          "Caches %s are not protected: another CacheManager serves them. See seawall.take-over."
              .formatted(foreign));
    } else if (method.obstacle() != null) {
      add("%s gets no lease and no source limit, because %s.".formatted(method, method.obstacle()));
    } else if (VETOES_NULL.matcher(String.valueOf(read.getUnless())).find()) {
      add(
          method
              + " does not cache null, so each request for an absent key runs it. Without that 'unless', null is kept for absent-ttl.");
    }
  }
}
