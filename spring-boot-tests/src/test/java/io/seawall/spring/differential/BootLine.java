package io.seawall.spring.differential;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.cache.CacheManager;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** What has another package or another default on each line of Boot. */
final class BootLine {
  private static final Object JSON =
      BeanUtils.instantiateClass(
          firstPresent(
              "tools.jackson.databind.ObjectMapper",
              "com.fasterxml.jackson.databind.ObjectMapper"));

  private BootLine() {}

  /** An {@code ObjectNode} or an {@code ArrayNode} of the Jackson that Boot uses. */
  static Object jsonTree(String json) {
    return call(JSON, "readTree", json);
  }

  /** Spring Data Redis 4 writes in the background, which would make the peer's outcome vary. */
  static RedisCacheWriter immediateWriter(RedisConnectionFactory connections) {
    Method create =
        ReflectionUtils.findMethod(
            RedisCacheWriter.class, "create", RedisConnectionFactory.class, Consumer.class);
    Consumer<Object> immediate = settings -> call(settings, "immediateWrites");
    return create == null
        ? RedisCacheWriter.nonLockingRedisCacheWriter(connections)
        : (RedisCacheWriter) ReflectionUtils.invokeMethod(create, null, connections, immediate);
  }

  static void writeImmediately(GenericApplicationContext app) {
    addCustomizer(
        app,
        "RedisCacheManagerBuilderCustomizer",
        (RedisCacheManager.RedisCacheManagerBuilder builder) ->
            builder.cacheWriter(immediateWriter(app.getBean(RedisConnectionFactory.class))));
  }

  /** Without this mode Caffeine's manager refuses every method that returns a future or a Mono. */
  static void cacheFutures(GenericApplicationContext app) {
    addCustomizer(
        app,
        "CacheManagerCustomizer",
        (CaffeineCacheManager manager) -> manager.setAsyncCacheMode(true));
  }

  /** Registers a bean of one of the interfaces by which Boot's cache managers are set up. */
  @SuppressWarnings("unchecked")
  static <T> void addCustomizer(BeanDefinitionRegistry beans, String name, Consumer<T> customize) {
    var type =
        (Class<Object>)
            firstPresent(
                "org.springframework.boot.autoconfigure.cache." + name,
                "org.springframework.boot.cache.autoconfigure." + name);
    MethodInterceptor body =
        call -> {
          if (call.getMethod().getName().equals("customize")) {
            customize.accept((T) call.getArguments()[0]);
          }
          return null;
        };
    beans.registerBeanDefinition(
        name, new RootBeanDefinition(type, () -> ProxyFactory.getProxy(type, body)));
  }

  /** What {@code DELETE /actuator/caches} does. */
  static void clearThroughActuator(ApplicationContext app) throws ReflectiveOperationException {
    Object endpoint =
        firstPresent(
                "org.springframework.boot.actuate.cache.CachesEndpoint",
                "org.springframework.boot.cache.actuate.endpoint.CachesEndpoint")
            .getConstructor(Map.class)
            .newInstance(app.getBeansOfType(CacheManager.class));
    call(endpoint, "clearCaches");
  }

  static Object call(Object target, String name, String... arguments) {
    Class<?>[] types = Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new);
    Method method = ReflectionUtils.findMethod(target.getClass(), name, types);
    ReflectionUtils.makeAccessible(method);
    return ReflectionUtils.invokeMethod(method, target, (Object[]) arguments);
  }

  private static Class<?> firstPresent(String... names) {
    return Stream.of(names)
        .filter(name -> ClassUtils.isPresent(name, null))
        .map(name -> ClassUtils.resolveClassName(name, null))
        .findFirst()
        .orElseThrow();
  }
}
