/** Fills a cache before it counts as ready. */
@NullMarked
package io.seawall.internal.warmup;

import org.jspecify.annotations.NullMarked;
