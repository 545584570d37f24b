/**
 * Connections to Redis: finding the servers, sending commands, noticing silence. Knows nothing of
 * caching.
 */
@NullMarked
package io.seawall.internal.redis;

import org.jspecify.annotations.NullMarked;
