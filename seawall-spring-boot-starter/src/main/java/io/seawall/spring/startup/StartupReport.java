package io.seawall.spring.startup;

import io.seawall.spring.CacheEvictTags;
import io.seawall.spring.CacheTags;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.methods.CachedMethodScanner;
import io.seawall.spring.methods.TagExpressions;
import io.seawall.spring.methods.UnknownVariable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheableOperation;

/** Collects start-up's warnings and refusals, so that all are reported at once. */
final class StartupReport {
  private static final Pattern EXCLUDES_NULL = Pattern.compile("#result\\s*==\\s*null");

  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<MisconfigurationException> refusals = new ArrayList<>();

  /** Runs a check, and keeps its refusal for {@link #throwIfRefused}. */
  void check(Runnable check) {
    try {
      check.run();
    } catch (MisconfigurationException refusal) {
      refusals.add(refusal);
    }
  }

  void throwIfRefused() {
    if (!refusals.isEmpty()) {
      throw MisconfigurationException.of(refusals);
    }
  }

  void add(String warning) {
    warnings.add(warning);
  }

  Set<String> warnings() {
    return warnings;
  }

  /**
   * Examines an operation, and refuses it if it would give wrong answers.
   *
   * @param foreign the names of its caches that other providers serve
   */
  void examine(CachedMethod method, CacheOperation operation, List<String> foreign) {
    int modifiers = method.implementation.getModifiers();
    if (Modifier.isFinal(modifiers) && !Proxy.isProxyClass(method.targetClass)) {
      add(method + " is final, so a class proxy cannot cache it.");
    }
    boolean served = foreign.size() < operation.getCacheNames().size();
    UnknownVariable unknown = served ? UnknownVariable.in(operation, method) : null;
    if (unknown != null && unknown.silent() && operation instanceof CacheableOperation) {
      refusals.add(unknown.asException());
    } else if (unknown != null) {
      add(String.valueOf(unknown.asException().getMessage()));
    }
    if (operation instanceof CacheableOperation read) {
      examineRead(method, read, foreign);
    }
    if (!foreign.isEmpty() && !(operation instanceof CacheEvictOperation)) {
      refuseTags(method, "Name %s in seawall.take-over.".formatted(foreign));
    }
  }

  /**
   * For a method that Seawall does not serve, whose entries an eviction of their tags would miss.
   */
  void refuseTags(CachedMethod method, String remedy) {
    if (hasTags(method)) {
      refusals.add(
          new MisconfigurationException(
              "The @CacheTags of %s would have no effect.".formatted(method), remedy));
    }
  }

  void examineTags(CachedMethod method, CachedMethodScanner all) {
    CacheTags given = method.annotation(CacheTags.class);
    CacheEvictTags evicted = method.annotation(CacheEvictTags.class);
    if (evicted != null) {
      check(() -> TagExpressions.parse(evicted.value(), method));
    }
    if (given != null) {
      check(() -> TagExpressions.parse(given.value(), method));
      return;
    }
    for (CacheOperation operation : method.operations) {
      if (operation instanceof CacheableOperation
          && all.filling(operation.getCacheNames()::contains).stream()
              .anyMatch(it -> hasTags(it.method()))) {
        add(
            "%s has no @CacheTags, unlike another method of %s. No tag reaches what it stores."
                .formatted(method, operation.getCacheNames()));
      }
    }
  }

  private static boolean hasTags(CachedMethod method) {
    return method.annotation(CacheTags.class) != null;
  }

  private void examineRead(CachedMethod method, CacheableOperation read, List<String> foreign) {
    if (!foreign.isEmpty()) {
      add(
          "Caches %s are not protected: another CacheManager serves them. See seawall.take-over."
              .formatted(foreign));
    } else if (method.whyNotALoader() != null) {
      add(
          "%s gets no lease and no source limit, because %s."
              .formatted(method, method.whyNotALoader()));
    } else if (EXCLUDES_NULL.matcher(String.valueOf(read.getUnless())).find()) {
      add(
          method
              + " does not cache null, so each request for an absent key runs it. Without that 'unless', null is kept for absent-ttl.");
    }
  }
}
