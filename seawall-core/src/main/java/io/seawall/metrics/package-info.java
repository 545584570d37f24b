/** Meters for Micrometer, which only an application that uses this package needs. */
@NullMarked
package io.seawall.metrics;

import org.jspecify.annotations.NullMarked;
