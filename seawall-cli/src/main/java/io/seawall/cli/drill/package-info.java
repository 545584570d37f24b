/** Runs storms on caches that stand before a real database, and counts what happens. */
@NullMarked
package io.seawall.cli.drill;

import org.jspecify.annotations.NullMarked;
