/**
 * The paths that leave the process. Each library has one JVM for the whole run, and a {@code
 * Driver} gives them short slices of time in turn, so that a slow spell of the host hits all alike.
 */
@NullMarked
package io.seawall.benchmarks.sliced;

import org.jspecify.annotations.NullMarked;
