package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.report.Contender;
import java.util.function.Function;

/**
 * A contender that JMH times.
 *
 * @param setUp runs once in each forked JVM, before anything is timed
 */
public record Entrant(String name, Function<Rig, Workload> setUp) implements Contender {}
