package io.seawall.cli.drill;

import java.util.List;

/** The database's load in equal steps of time: queries begun, and the most under way at once. */
public record Timeline(int stepMillis, List<Integer> queries, List<Integer> concurrentQueries) {}
