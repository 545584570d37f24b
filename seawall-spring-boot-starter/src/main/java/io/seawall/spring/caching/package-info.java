/** Implements Spring's {@code Cache} on guarded caches. Internal. */
@NullMarked
package io.seawall.spring.caching;

import org.jspecify.annotations.NullMarked;
