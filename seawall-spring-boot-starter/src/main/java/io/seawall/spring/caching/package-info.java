/** Runs annotated methods as the loaders of guarded caches. Internal. */
@NullMarked
package io.seawall.spring.caching;

import org.jspecify.annotations.NullMarked;
