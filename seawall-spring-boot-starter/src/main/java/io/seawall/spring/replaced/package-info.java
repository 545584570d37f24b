/** Reads from other providers' caches what Seawall must keep when it replaces them. Internal. */
@NullMarked
package io.seawall.spring.replaced;

import org.jspecify.annotations.NullMarked;
