package io.seawall.internal.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.Watch;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.local.LocalMemory;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.local.PauseGuard;
import io.seawall.internal.store.NoStore;
import io.seawall.internal.store.Stamp;
import io.seawall.internal.store.Stamps;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoherenceRegistryTest {
  private final NodeClock clock = new NodeClock();
  private final CoherenceRegistry registry = new CoherenceRegistry(1, clock, () -> false);
  private final KeyRef<String> key = new KeyRef<>("part", new CacheKey(new byte[] {7}), "part");

  /** A listener runs between a write's record and its drop, so it can play the page's loader. */
  @ParameterizedTest
  @ValueSource(strings = {"invalidate", "clear", "put"})
  void aPageThatIsMadeOfAnEntryWhileItIsDroppedIsNotKept(String write) {
    Coherence<String> parts = register();
    registry.onDependentCache();
    WriteTarget target = parts.targetOf(write.equals("clear") ? null : key.name());
    List<Watch> watchesOfPage = new ArrayList<>();
    parts.addListener(invalidation -> watchesOfPage.add(registry.watches().of(target)));
    long loadStart = clock.now();

    switch (write) {
      case "invalidate" -> parts.invalidateLocally(new Invalidation.Key(key.fingerprint()));
      case "clear" -> parts.invalidateLocally(Invalidation.All.CLEARED);
      default -> parts.replaceLocally(key, Entry.absent(new Lifetime(0, 1, 1, false)), () -> true);
    }

    assertThat(watchesOfPage).singleElement().matches(Watch::isBroken);
    assertThat(registry.latestWriteOf(target)).isGreaterThanOrEqualTo(loadStart);
  }

  @Test
  void aPeersWriteCountsAsUnheardUntilItsEntriesAreDropped() {
    Coherence<String> parts = register();
    registry.onDependentCache();
    Stamp written = new Stamp(1, clock.now());
    var checker = new DependencyChecker(new FixedStamps(written), registry, clock);
    List<WriteTarget> read = List.of(parts.targetOf(null));
    List<Long> unheard = new ArrayList<>();
    Runnable endLoad = () -> unheard.add(checker.stamp(read, 0, 0).join().lastUnheardWrite());
    parts.addListener(invalidation -> endLoad.run());

    registry.onChange(parts.id(), Invalidation.All.CLEARED);
    endLoad.run();

    assertThat(unheard).containsExactly(written.writtenAt(), Lifetime.NEVER);
  }

  private record FixedStamps(Stamp stamp) implements Stamps {
    @Override
    public CompletableFuture<List<Stamp>> read(List<WriteTarget> targets, long keepUntil) {
      return CompletableFuture.completedFuture(List.of(stamp));
    }

    @Override
    public Stamp ofCache(long cacheId) {
      return stamp;
    }
  }

  private Coherence<String> register() {
    var settings = CacheSettings.<String, String>withoutValues("parts", 0);
    var memory = new LocalMemory(1 << 20, PauseGuard.withoutLog(clock), registry.watches());
    return registry.register(
        2, settings, new LocalTier<>(settings, memory, clock, null), NoStore.INSTANCE);
  }
}
