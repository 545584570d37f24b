/** The node's clock. */
@NullMarked
package io.seawall.internal.time;

import org.jspecify.annotations.NullMarked;
