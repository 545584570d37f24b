/** Small tools for futures, threads and counters. */
@NullMarked
package io.seawall.internal.concurrent;

import org.jspecify.annotations.NullMarked;
