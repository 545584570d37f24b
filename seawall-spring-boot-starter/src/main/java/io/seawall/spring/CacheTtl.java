package io.seawall.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The lifetime of what this method stores, in place of its cache's {@code ttl}. Other providers'
 * caches ignore it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface CacheTtl {
  /** A duration with its unit, such as {@code 10m}, or a placeholder for one. */
  String value();
}
