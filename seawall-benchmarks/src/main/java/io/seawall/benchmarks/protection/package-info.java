/** The drill's storms, run on Seawall and on its peers with their protections on. */
@NullMarked
package io.seawall.benchmarks.protection;

import org.jspecify.annotations.NullMarked;
