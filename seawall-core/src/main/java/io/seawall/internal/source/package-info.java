/** The guard in front of the source: permits, pace and breaker. */
@NullMarked
package io.seawall.internal.source;

import org.jspecify.annotations.NullMarked;
