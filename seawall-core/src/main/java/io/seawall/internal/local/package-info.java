/** The copies that a node keeps in its own memory. */
@NullMarked
package io.seawall.internal.local;

import org.jspecify.annotations.NullMarked;
