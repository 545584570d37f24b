/** The paths that stay inside the process. They take nanoseconds, so JMH times them. */
@NullMarked
package io.seawall.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
