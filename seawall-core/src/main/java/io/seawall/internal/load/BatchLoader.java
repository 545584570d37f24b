package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.AsyncLoader;
import io.seawall.BulkLoader;
import io.seawall.LoadControl;
import io.seawall.Loader;
import io.seawall.spi.TenantBinding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Any kind of the user's loaders. A loader of single keys is one with batches of one. */
public record BatchLoader<K, V>(int batchSize, boolean checksTenant, Query<K, V> query) {
  /** Gives a value or null for each key, in the keys' order. */
  @FunctionalInterface
  public interface Query<K, V> {
    CompletionStage<List<@Nullable V>> run(List<K> keys, LoadControl control) throws Throwable;
  }

  public static <K, V> BatchLoader<K, V> of(Loader<? super K, ? extends V> loader) {
    Objects.requireNonNull(loader, "loader");
    return new BatchLoader<>(
        1,
        false,
        (keys, control) -> completedFuture(Collections.singletonList(loader.load(keys.get(0)))));
  }

  public static <K, V> BatchLoader<K, V> of(BulkLoader<K, ? extends V> loader, int batchSize) {
    Objects.requireNonNull(loader, "loader");
    return new BatchLoader<>(
        batchSize,
        false,
        (keys, control) -> {
          Map<K, ? extends V> found = loader.loadAll(new LinkedHashSet<>(keys));
          Objects.requireNonNull(found, "A bulk loader must return a map, even an empty one");
          List<@Nullable V> values = new ArrayList<>(keys.size());
          keys.forEach(key -> values.add(found.get(key)));
          return completedFuture(values);
        });
  }

  public static <K, V> BatchLoader<K, V> ofAsync(AsyncLoader<? super K, ? extends V> loader) {
    Objects.requireNonNull(loader, "loader");
    return new BatchLoader<>(
        1,
        loader instanceof TenantBinding.CheckingLoader,
        (keys, control) ->
            Objects.requireNonNull(
                    loader.load(keys.get(0), control), "The loader returned no stage")
                .thenApply(value -> Collections.<@Nullable V>singletonList(value)));
  }
}
