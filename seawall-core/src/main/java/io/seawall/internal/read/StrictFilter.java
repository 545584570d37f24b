package io.seawall.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.Origin;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.ReadContext;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.store.SharedStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The filter of a cache without a local tier, in which a write holds on every node at once. A key
 * is rejected only after this node has caught up with the change log. Callers share those polls.
 *
 * <pre>
 * writer   inserts the row, invalidates, returns
 * reader                                          would reject the key ... hears of the write
 * </pre>
 */
public record StrictFilter<K, V>(KeyAdmission<K> admission, SharedStore store) {
  boolean isInUse() {
    return admission.confirmsRejections();
  }

  /** Gives a result to the reads whose keys have no row. */
  CompletableFuture<List<KeyRead<K, V>>> reject(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    if (context.purpose != Purpose.READ && context.purpose != Purpose.PEEK) {
      return completedFuture(reads);
    }
    return Futures.replaceWhere(
        reads,
        read -> read.isPending() && !read.isSourceOnly() && admission.isFilteredOut(read.key()),
        suspects ->
            context.driver.after(
                store.catchUp(),
                current ->
                    completedFuture(
                        current ? suspects.stream().map(this::decide).toList() : suspects)));
  }

  private KeyRead<K, V> decide(KeyRead<K, V> read) {
    return admission.passesConfirmedFilter(read.key().name())
        ? read
        : read.withResult(
            new Found<>(Entry.absent(new Lifetime(0, 0, 0, false)), Origin.REJECTED, false));
  }
}
