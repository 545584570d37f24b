package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.support.SimpleValueWrapper;

class CacheContractTest extends TwoNodes {
  private final Cache onA = Apps.cache(APP_A, "direct");
  private final Cache onB = Apps.cache(APP_B, "direct");

  @Test
  void aMissDiffersFromACachedNull() {
    assertThat(onA.get(id)).isNull();
    assertThat(onA.retrieve(id).join()).isNull();

    onA.put(id, null);

    assertThat(onB.get(id).get()).isNull();
    assertThat(onB.retrieve(id).join()).isEqualTo(new SimpleValueWrapper(null));
  }

  @Test
  void theApplicationsOwnClassesNeedNoDeclaration() {
    onA.put(id, item("put"));

    assertThat(onB.get(id, Catalog.Item.class)).isEqualTo(item("put"));
    assertThatThrownBy(() -> onB.get(id, String.class)).isInstanceOf(IllegalStateException.class);
    assertThat(APP_A.getBean(CacheManager.class).getCacheNames()).contains("direct", "items");
  }

  @Test
  void aLoaderRunsOnceAndItsFailureIsTheDirectCause() {
    for (Exception failure : List.of(new Exception(), new IllegalStateException())) {
      SOURCE.failWith(failure);
      assertThatThrownBy(() -> onA.get(id, SOURCE::read))
          .isInstanceOf(Cache.ValueRetrievalException.class)
          .hasCause(failure);
    }

    assertThat(onA.get(id, () -> "first")).isEqualTo("first");
    assertThat(onB.retrieve(id, () -> CompletableFuture.completedFuture("second")).join())
        .isEqualTo("first");
  }

  @Test
  void putIfAbsentHasOneWinnerInTheFleet() {
    CyclicBarrier start = new CyclicBarrier(8);
    List<Future<Cache.ValueWrapper>> calls = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      int mine = i;
      calls.add(
          Apps.inThread(
              () -> {
                start.await();
                return (mine % 2 == 0 ? onA : onB).putIfAbsent(id, mine);
              }));
    }

    List<Cache.ValueWrapper> answers = calls.stream().map(Apps::resultOf).toList();
    int winner = answers.indexOf(null);
    assertThat(answers).containsOnlyOnce((Cache.ValueWrapper) null);
    assertThat(answers).containsOnly(null, new SimpleValueWrapper(winner));
  }

  @Test
  void immediateEvictionsEvict() {
    onA.put(id, "one");
    onA.put(id + 1, "two");

    onA.evictIfPresent(id);
    assertThat(onA.get(id)).isNull();
    assertThat(onA.get(id + 1)).isNotNull();
    onA.invalidate();
    assertThat(onA.get(id + 1)).isNull();
  }
}
