/** Decides whether an entry is still valid, from the writes of this node and of the others. */
@NullMarked
package io.seawall.internal.coherence;

import org.jspecify.annotations.NullMarked;
