package io.seawall.spring.differential;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.MethodCall;
import net.bytebuddy.implementation.StubMethod;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ReflectionUtils;

/**
 * A generated service with a cache of its own, so that a row can declare any return type and cannot
 * disturb another row. It is what this source would compile to:
 *
 * <pre>
 * &#64;Cacheable(cacheNames = "...", key = "#p0")
 * public Declared find(Object key, Supplier source) { return (Declared) source.get(); }
 *
 * &#64;CacheEvict(cacheNames = "...", key = "#p0")
 * public void evict(Object key) {}
 * </pre>
 */
record Finder(Class<?> type, String cache) implements Reader {
  private static final AtomicInteger COUNT = new AtomicInteger();

  static Finder returning(Type declared) {
    return of(declared, "row" + COUNT.incrementAndGet());
  }

  static Finder ofCache(String cache) {
    return of(String.class, cache);
  }

  @Override
  public Object find(ApplicationContext node, Object key, Supplier<?> source) {
    Method find = ReflectionUtils.findMethod(type, "find", Object.class, Supplier.class);
    return ReflectionUtils.invokeMethod(find, node.getBean(type), key, source);
  }

  void evict(ApplicationContext node, Object key) {
    Method evict = ReflectionUtils.findMethod(type, "evict", Object.class);
    ReflectionUtils.invokeMethod(evict, node.getBean(type), key);
  }

  private static Finder of(Type declared, String cache) {
    Class<?> type =
        new ByteBuddy()
            .subclass(Object.class)
            .name(Finder.class.getName() + COUNT.incrementAndGet())
            .defineMethod("find", declared, Visibility.PUBLIC)
            .withParameters(Object.class, Supplier.class)
            .intercept(
                MethodCall.invoke(ReflectionUtils.findMethod(Supplier.class, "get"))
                    .onArgument(1)
                    .withAssigner(Assigner.DEFAULT, Assigner.Typing.DYNAMIC))
            .annotateMethod(annotation(Cacheable.class, cache))
            .defineMethod("evict", void.class, Visibility.PUBLIC)
            .withParameters(Object.class)
            .intercept(StubMethod.INSTANCE)
            .annotateMethod(annotation(CacheEvict.class, cache))
            .make()
            .load(
                Finder.class.getClassLoader(),
                ClassLoadingStrategy.UsingLookup.of(MethodHandles.lookup()))
            .getLoaded();
    return new Finder(type, cache);
  }

  private static AnnotationDescription annotation(Class<? extends Annotation> type, String cache) {
    return AnnotationDescription.Builder.ofType(type)
        .defineArray("cacheNames", new String[] {cache})
        .define("key", "#p0")
        .build();
  }
}
