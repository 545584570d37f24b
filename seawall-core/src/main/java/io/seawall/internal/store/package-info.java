/** The store that nodes share, as the read and write paths see it. */
@NullMarked
package io.seawall.internal.store;

import org.jspecify.annotations.NullMarked;
