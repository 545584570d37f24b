package io.seawall.benchmarks;

import java.util.function.Function;

/**
 * One row of a table.
 *
 * @param name unique in its suite
 * @param setUp runs once in each forked JVM, before anything is timed
 */
record Contender(String name, Function<Rig, Workload> setUp) {}
