/** The methods of a cache, and what a transaction does to them. */
@NullMarked
package io.seawall.internal.cache;

import org.jspecify.annotations.NullMarked;
