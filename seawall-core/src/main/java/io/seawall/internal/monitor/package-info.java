/** Counts of what each layer did. */
@NullMarked
package io.seawall.internal.monitor;

import org.jspecify.annotations.NullMarked;
