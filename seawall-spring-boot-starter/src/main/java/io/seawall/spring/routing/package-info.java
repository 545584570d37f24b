/** Chooses the partition for a cache name, and builds its guarded cache. Internal. */
@NullMarked
package io.seawall.spring.routing;

import org.jspecify.annotations.NullMarked;
