/** The adaptive limit on a real PostgreSQL, beside fixed limits. */
@NullMarked
package io.seawall.benchmarks.capacity;

import org.jspecify.annotations.NullMarked;
