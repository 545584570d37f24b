/** The events of a cache, for monitoring and the limits on callers. */
@NullMarked
package io.seawall.internal.event;

import org.jspecify.annotations.NullMarked;
