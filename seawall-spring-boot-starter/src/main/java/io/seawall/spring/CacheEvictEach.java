package io.seawall.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.core.annotation.AliasFor;

/**
 * Evicts each key of a collection, in one write. Without Seawall's interceptor it clears the
 * caches.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@CacheEvict(allEntries = true)
public @interface CacheEvictEach {
  /** The names of the caches. */
  @AliasFor(annotation = CacheEvict.class)
  String[] cacheNames() default {};

  /** SpEL for a collection or an array of keys, such as {@code #ids} or {@code #rows.![id]}. */
  @AliasFor(annotation = CacheEvict.class, attribute = "key")
  String keys();

  /** As in {@link CacheEvict#condition}. */
  @AliasFor(annotation = CacheEvict.class)
  String condition() default "";

  /** As in {@link CacheEvict#beforeInvocation}. */
  @AliasFor(annotation = CacheEvict.class)
  boolean beforeInvocation() default false;

  /** As in {@link CacheEvict#cacheManager}. */
  @AliasFor(annotation = CacheEvict.class)
  String cacheManager() default "";
}
