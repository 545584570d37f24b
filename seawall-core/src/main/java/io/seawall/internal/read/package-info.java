/** The read path: local tier (near cache), shared store, source, refresh ahead. */
@NullMarked
package io.seawall.internal.read;

import org.jspecify.annotations.NullMarked;
