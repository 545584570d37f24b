/**
 * Connections to Redis: topology discovery, command batching and timeouts. Knows nothing of
 * caching.
 */
@NullMarked
package io.seawall.internal.redis;

import org.jspecify.annotations.NullMarked;
