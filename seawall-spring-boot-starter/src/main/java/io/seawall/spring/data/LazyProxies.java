package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;
import org.hibernate.Hibernate;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Detects the lazy proxies and collections of Hibernate and MyBatis. */
final class LazyProxies {
  private static final boolean HIBERNATE = isPresent("org.hibernate.Hibernate");

  /** Whether any value can hold one. */
  static final boolean POSSIBLE = HIBERNATE || isPresent("org.apache.ibatis.session.SqlSession");

  private static final Set<String> PROXY_INTERFACES =
      Set.of(
          "org.hibernate.proxy.HibernateProxy",
          "org.apache.ibatis.executor.loader.WriteReplaceInterface");

  private static final ClassValue<Boolean> PROXIES =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Arrays.stream(type.getInterfaces())
              .anyMatch(marker -> PROXY_INTERFACES.contains(marker.getName()));
        }
      };

  private LazyProxies() {}

  static boolean isCollection(Object value) {
    return HIBERNATE && value instanceof org.hibernate.collection.spi.PersistentCollection;
  }

  static boolean isProxy(Object value) {
    return PROXIES.get(value.getClass());
  }

  /** A proxy's target, or null unless all of it is loaded. The call loads nothing. */
  static @Nullable Object targetOf(Object proxy) {
    // Both libraries serialize the target if it is loaded, and else a placeholder.
    Method writeReplace =
        requireNonNull(ReflectionUtils.findMethod(proxy.getClass(), "writeReplace"));
    ReflectionUtils.makeAccessible(writeReplace);
    Object real = ReflectionUtils.invokeMethod(writeReplace, proxy);
    return proxy.getClass().getSuperclass().isInstance(real) ? real : null;
  }

  static boolean isLoaded(Object value) {
    return !HIBERNATE || Hibernate.isInitialized(value);
  }

  /** False for a lazy column of an entity whose bytecode Hibernate has enhanced. */
  static boolean isLoaded(Object owner, Field field) {
    return !HIBERNATE || Hibernate.isPropertyInitialized(owner, field.getName());
  }

  private static boolean isPresent(String className) {
    return ClassUtils.isPresent(className, LazyProxies.class.getClassLoader());
  }
}
