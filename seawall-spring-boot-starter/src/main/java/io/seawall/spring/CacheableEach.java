package io.seawall.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.core.annotation.AliasFor;

/**
 * Caches each row of a method that takes a collection of ids, and returns a map from id to row or a
 * collection of rows. The method gets only the missing ids. The result is in the order of the ids.
 *
 * <p>The entries are those of a {@link Cacheable} method that takes one id in the collection's
 * place. Where Seawall does not serve the cache, the method runs uncached.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Cacheable(condition = "false")
public @interface CacheableEach {
  /** The same as {@link #cacheNames}. */
  @AliasFor(annotation = Cacheable.class, attribute = "cacheNames")
  String[] value() default {};

  /** The name of one cache. */
  @AliasFor(annotation = Cacheable.class)
  String[] cacheNames() default {};

  /** SpEL for the key of {@code #id}. By default it is made from that and the other arguments. */
  @AliasFor(annotation = Cacheable.class)
  String key() default "";

  /** SpEL that keeps a row, {@code #result}, out of the cache. It is null for an absent row. */
  @AliasFor(annotation = Cacheable.class)
  String unless() default "";

  /** As in {@link Cacheable#cacheManager}. */
  @AliasFor(annotation = Cacheable.class)
  String cacheManager() default "";

  /** SpEL on a row for its id. It is not used if the method returns a map. */
  String rowId() default "id";

  /** The most ids for one call of the method. */
  int batchSize() default 1_000;
}
