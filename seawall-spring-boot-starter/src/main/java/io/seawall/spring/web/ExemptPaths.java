package io.seawall.spring.web;

/** Paths that the limits on callers never refuse, besides those in the properties. */
@FunctionalInterface
public interface ExemptPaths {
  /** Takes a path within the servlet that serves it. */
  boolean contains(String path);
}
