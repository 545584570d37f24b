package io.seawall;

import io.seawall.internal.warmup.WarmUpPlan;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a warm-up. */
public final class WarmUpSettings {
  private int batchSize = 100;
  private Consumer<WarmUpProgress> listener = progress -> {};

  private WarmUpSettings() {}

  /** How many keys are taken from the stream at a time. The default is 100. */
  public WarmUpSettings batchSize(int keys) {
    batchSize = Rules.positive("batchSize", keys);
    return this;
  }

  /** Called after each batch and at the end, on the warm-up's thread. */
  public WarmUpSettings onProgress(Consumer<WarmUpProgress> progressListener) {
    listener = Objects.requireNonNull(progressListener, "onProgress");
    return this;
  }

  static <K, V> WarmUpPlan<K, V> plan(
      @Nullable Supplier<? extends Stream<? extends K>> keys,
      @Nullable Supplier<? extends Stream<? extends Map.Entry<K, V>>> rows,
      Consumer<WarmUpSettings> choose) {
    WarmUpSettings settings = new WarmUpSettings();
    choose.accept(settings);
    return new WarmUpPlan<>(keys, rows, settings.batchSize, settings.listener);
  }
}
