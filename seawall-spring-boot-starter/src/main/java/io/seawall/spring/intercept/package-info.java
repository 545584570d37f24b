/** Runs annotated methods as the loaders of guarded caches. Internal. */
@NullMarked
package io.seawall.spring.intercept;

import org.jspecify.annotations.NullMarked;
