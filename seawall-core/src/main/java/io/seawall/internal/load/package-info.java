/**
 * Loading from the source, with single flight on the node and a lease between nodes. Together they
 * prevent a cache stampede.
 */
@NullMarked
package io.seawall.internal.load;

import org.jspecify.annotations.NullMarked;
