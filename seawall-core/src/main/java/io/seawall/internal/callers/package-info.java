/**
 * The rate limit and the bans. Each node decides from its own memory, and exchanges what it knows
 * with the others through two Redis keys, in the background.
 */
@NullMarked
package io.seawall.internal.callers;

import org.jspecify.annotations.NullMarked;
