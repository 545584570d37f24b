/** How Seawall's time and memory grow with the work, and what a node costs Redis. */
@NullMarked
package io.seawall.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
