package io.seawall.internal.warmup;

import io.seawall.WarmUpProgress;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to warm a cache with: either keys to load, or rows to store. */
public record WarmUpPlan<K, V>(
    @Nullable Supplier<? extends Stream<? extends K>> keys,
    @Nullable Supplier<? extends Stream<? extends Map.Entry<K, V>>> rows,
    int batchSize,
    Consumer<WarmUpProgress> onProgress) {}
