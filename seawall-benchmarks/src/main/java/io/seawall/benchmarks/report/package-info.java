/** Contests, their figures and targets, and how they are shown. */
@NullMarked
package io.seawall.benchmarks.report;

import org.jspecify.annotations.NullMarked;
