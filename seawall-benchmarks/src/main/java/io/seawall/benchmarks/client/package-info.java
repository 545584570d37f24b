/**
 * Each library behind one interface, set up as its own manual recommends, and the rows it caches.
 */
@NullMarked
package io.seawall.benchmarks.client;

import org.jspecify.annotations.NullMarked;
