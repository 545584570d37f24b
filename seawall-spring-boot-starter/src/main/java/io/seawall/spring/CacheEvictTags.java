package io.seawall.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Drops every entry that has one of the tags, in all caches, once this method has succeeded. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface CacheEvictTags {
  /** SpEL, each for a tag or a collection of tags. */
  String[] value();

  /** SpEL that must hold for the eviction to happen. */
  String condition() default "";
}
