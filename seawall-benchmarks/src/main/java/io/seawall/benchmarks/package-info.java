/**
 * The command that times Seawall beside its peers. A {@code Suite} is a list of events, and an
 * event yields a table and its verdicts. No class here or below is an API.
 */
@NullMarked
package io.seawall.benchmarks;

import org.jspecify.annotations.NullMarked;
