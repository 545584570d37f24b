package io.seawall.monitor;

import io.seawall.GuardedCache;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * An operator's view of the fleet, and the actions that need no knowledge of a cache's types.
 *
 * <p>Keys are text here. In a cache whose keys are declared as {@code Long}, {@code Integer},
 * {@code String} or {@code UUID}, that is the key as it prints. In any other it is the end of the
 * entry's name in Redis, such as {@code 42}, {@code s:alice} or {@code list(1,s:red)}. An unknown
 * cache, or text that cannot be a key, gives an {@link IllegalArgumentException} that says why. So
 * does a key that is stored by its digest. A bare number stands for the {@code Long}, the {@code
 * Integer} and the {@code String}.
 */
public interface Monitor {
  /** This node right now. It asks nothing of Redis. */
  NodeReport node();

  /**
   * Every node of the namespace, or this one alone while Redis is down. Nodes report every ten
   * seconds, and every second for as long as somebody keeps calling this.
   */
  FleetReport fleet();

  /** This node's caches, by name. */
  List<GuardedCache<?, ?>> caches();

  /** This node's cache of that name. */
  GuardedCache<?, ?> cache(String name);

  /**
   * Tells the listener once of each cache: of those that exist now, and of each that is built
   * later.
   */
  void onEachCache(Consumer<GuardedCache<?, ?>> listener);

  /** What this node and Redis hold for a key. It loads nothing. */
  KeyReport look(String cache, String key);

  /**
   * What Redis holds for a key, whatever classes it was written with: one entry for each schema.
   *
   * @throws IllegalStateException if Redis did not answer
   */
  List<StoredEntry> stored(String cache, String key);

  /** Like {@link GuardedCache#invalidate}. */
  void invalidate(String cache, String key);

  /**
   * For this long, every read of the cache goes to the source, still through its guard, and stores
   * nothing. No load is shared and no filter is asked, so a busy cache can take all its source's
   * permits. Writes invalidate as ever. It holds on this node at once, and on the others within two
   * seconds of Redis hearing of it. Zero ends a bypass.
   */
  void bypass(String cache, Duration time);

  /**
   * Adds a line to this node's {@linkplain NodeReport#notes report}, which the console lists among
   * the recent actions. Whoever can see the console can read it. It is cut at 300 characters.
   */
  void note(String text);
}
