/** Builds a node and its caches, and runs their periodic work. */
@NullMarked
package io.seawall.internal.node;

import org.jspecify.annotations.NullMarked;
