package io.seawall.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The tags of what this method stores, by which {@link CacheEvictTags} can drop it. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface CacheTags {
  /**
   * SpEL, each for a tag or a collection of tags, such as {@code 'brand:' + #result.brand}. One
   * that uses {@code #result} is skipped for null. In a bulk method that is each row.
   */
  String[] value();
}
