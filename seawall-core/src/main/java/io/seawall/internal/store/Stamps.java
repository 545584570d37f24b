package io.seawall.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteTarget;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The stamps of all caches' keys and tags in the shared store. */
public interface Stamps {
  /** Without a shared store, a node knows of every write. */
  Stamps NONE =
      new Stamps() {
        @Override
        public CompletableFuture<@Nullable List<Stamp>> read(
            List<WriteTarget> targets, long keepUntil) {
          return completedFuture(null);
        }

        @Override
        public Stamp ofCache(long cacheId) {
          return new Stamp(0, Lifetime.NEVER);
        }
      };

  /**
   * Completes with null if the store could not give them all.
   *
   * @param keepUntil unless it is {@link Lifetime#NEVER}, missing stamps are made, and all stay
   *     until then
   */
  CompletableFuture<@Nullable List<Stamp>> read(List<WriteTarget> targets, long keepUntil);

  /** A cache's stamp is its generation, which the node has from the change log. */
  Stamp ofCache(long cacheId);
}
