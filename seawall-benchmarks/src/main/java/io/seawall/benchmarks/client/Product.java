package io.seawall.benchmarks.client;

import java.util.List;

/** The cached value, about 220 bytes as JSON. Nothing in it can be changed. */
public record Product(
    long id, String name, String description, long priceCents, int stock, List<String> tags) {}
