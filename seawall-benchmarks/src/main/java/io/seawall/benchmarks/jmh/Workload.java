package io.seawall.benchmarks.jmh;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is timed.
 *
 * @param keys what the threads read, each in an order of its own
 * @param read the library's own call, with null for "no such row"
 * @param present whether every read must find a value; if not, none may
 */
record Workload(
    List<String> keys, Function<String, ? extends @Nullable Object> read, boolean present) {}
