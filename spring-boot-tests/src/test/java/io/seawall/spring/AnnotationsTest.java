package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.spring.Catalog.Item;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnnotationsTest extends TwoNodes {
  @ParameterizedTest
  @ValueSource(strings = {"plain", "sync", "unless", "several names", "caching", "future", "mono"})
  void callersOnTwoNodesShareOneRunOfTheMethod(String form) {
    List<Future<Item>> calls =
        crowd(
            form.equals("several names") ? "first" : "items",
            node ->
                () ->
                    switch (form) {
                      case "plain" -> node.item(id);
                      case "sync" -> node.synced(id);
                      case "unless" -> node.picky(id);
                      case "several names" -> node.twice(id);
                      case "caching" -> node.combined(id, id + 1);
                      case "future" -> node.future(id).join();
                      default -> node.mono(id).block();
                    });
    SOURCE.release();

    assertThat(calls).map(Apps::resultOf).containsOnly(item("v1"));
    assertThat(SOURCE.loads()).isOne();
  }

  @Test
  void aMethodThatThrowsFreesItsWaitersWithItsOwnCheckedException() throws IOException {
    IOException failure = new IOException("no disk");
    SOURCE.failWith(failure);
    List<Future<Object>> calls = crowd("items", node -> () -> catchThrowable(() -> node.item(id)));
    SOURCE.release();

    assertThat(calls).map(Apps::resultOf).containsOnly(failure);
    SOURCE.failWith(null);
    assertThat(a.item(id)).isEqualTo(item("v1"));
  }

  @Test
  void aVetoedResultFreesItsWaitersAndIsNotStored() {
    SOURCE.version = "draft";
    List<Future<Item>> calls = crowd("items", node -> () -> node.picky(id));
    SOURCE.release();

    assertThat(calls).map(Apps::resultOf).containsOnly(item("draft"));
    SOURCE.version = "v2";
    assertThat(a.picky(id)).isEqualTo(item("v2"));
    assertThat(b.picky(id)).isEqualTo(item("v2"));
  }

  @Test
  void twoLayersMayCacheUnderOneNameAndKey() {
    assertThat(List.of(a.layered(id, a), a.synced(id))).containsOnly(item("v1"));
    assertThat(a.layeredLater(id + 1, a).block()).isEqualTo(a.synced(id + 1));
    assertThat(SOURCE.loads()).isEqualTo(2);
  }

  @Test
  void aFalseConditionBypassesTheCache() {
    a.picky(-id);
    a.picky(-id);

    assertThat(SOURCE.loads()).isEqualTo(2);
    assertThat(Apps.cache(APP_A, "items").get(-id)).isNull();
  }

  @Test
  void aMissFillsEveryNameAndAHitInAnyIsEnough() {
    a.twice(id);
    Apps.until(() -> Apps.cache(APP_B, "second").get(id) != null);
    Apps.cache(APP_A, "first").evict(id);

    assertThat(a.twice(id)).isEqualTo(item("v1"));
    assertThat(SOURCE.loads()).isOne();
    assertThat(Apps.cache(APP_A, "first").get(id)).isNull();
  }

  @Test
  void theEvictionInACachingGroupAlsoHappensOnAHit() {
    a.combined(id, id);
    Apps.cache(APP_A, "first").put(id, item("old"));

    a.combined(id, id);

    assertThat(SOURCE.loads()).isOne();
    assertThat(Apps.cache(APP_A, "first").get(id)).isNull();
  }

  @Test
  void aMethodThatAlsoPutsAlwaysRuns() throws IOException {
    a.readAndPut(id);
    SOURCE.version = "v2";

    assertThat(a.readAndPut(id)).isEqualTo(item("v2"));
    assertThat(a.item(id)).isEqualTo(item("v2"));
    assertThat(SOURCE.loads()).isEqualTo(2);
  }

  @Test
  void putsEvictionsAndClearsReachTheOtherNode() throws IOException {
    b.item(id);
    a.save(item("saved"));
    Apps.until(() -> b.item(id).equals(item("saved")));
    SOURCE.version = "v2";
    a.evict(id);
    Apps.until(() -> b.item(id).equals(item("v2")));
    SOURCE.version = "v3";
    a.clear();

    assertThat(a.item(id)).isEqualTo(item("v3"));
    Apps.until(() -> b.item(id).equals(item("v3")));
  }

  @Test
  void aFailingMethodEvictsOnlyBeforeInvocation() throws IOException {
    a.item(id);
    SOURCE.failWith(new IllegalStateException());

    assertThatThrownBy(() -> a.evict(id)).isInstanceOf(IllegalStateException.class);
    assertThat(Apps.cache(APP_A, "items").get(id)).isNotNull();
    assertThatThrownBy(() -> a.evictBefore(id)).isInstanceOf(IllegalStateException.class);
    assertThat(Apps.cache(APP_A, "items").get(id)).isNull();
  }

  @Test
  void aSlowRunCannotStoreItsResultAfterAnEviction() throws IOException {
    SOURCE.hold();
    Future<Item> slow = Apps.inThread(() -> a.item(id));
    Apps.until(() -> SOURCE.loads() == 1);
    SOURCE.version = "v2";
    Apps.cache(APP_B, "items").evict(id);
    SOURCE.release();
    Apps.resultOf(slow);

    assertThat(b.item(id)).isEqualTo(item("v2"));
    Apps.until(() -> a.item(id).equals(item("v2")));
  }

  @Test
  void methodsWithDifferentTypesShareANameButNeverAValue() {
    assertThat(a.sharedItems(id)).isEqualTo(b.sharedItems(id));
    assertThat(a.sharedItem(id + 1)).isEqualTo(b.sharedItem(id + 1));
    assertThat(SOURCE.loads()).isEqualTo(2);

    assertThatThrownBy(() -> b.sharedItem(id))
        .hasMessageContainingAll("Catalog.sharedItem", "cache 'shared'", "own cache names");
    // Only the items differ, so a plain cache would not have thrown.
    assertThat(Apps.logOf(() -> assertThat(b.sharedNames(id).data()).containsExactly("v1")))
        .contains("Catalog.sharedNames", "not cached");
  }

  @Test
  void clearingACacheLeavesOneWhoseNameItsPatternWouldMatch() {
    Apps.cache(APP_A, "it*").put(id, "gone");
    a.synced(id);
    long scans = Apps.REDIS.commandCounts().getOrDefault("scan", 0L);

    Apps.cache(APP_A, "it*").clear();

    assertThat(Apps.cache(APP_A, "it*").get(id)).isNull();
    assertThat(b.synced(id)).isEqualTo(item("v1"));
    assertThat(SOURCE.loads()).isOne();
    assertThat(Apps.REDIS.commandCounts()).doesNotContainKey("keys");
    assertThat(Apps.REDIS.commandCounts().getOrDefault("scan", 0L)).isEqualTo(scans);
  }
}
