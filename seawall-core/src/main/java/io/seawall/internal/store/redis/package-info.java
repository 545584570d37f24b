/** What Seawall keeps in Redis: entries with their leases, and the change log. */
@NullMarked
package io.seawall.internal.store.redis;

import org.jspecify.annotations.NullMarked;
