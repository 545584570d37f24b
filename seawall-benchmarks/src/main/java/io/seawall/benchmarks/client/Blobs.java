package io.seawall.benchmarks.client;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A library's cache of byte arrays, set up like its cache of products. */
public record Blobs(BiConsumer<String, byte[]> put, Function<String, @Nullable Object> get) {
  static final String CACHE = "blobs";
}
