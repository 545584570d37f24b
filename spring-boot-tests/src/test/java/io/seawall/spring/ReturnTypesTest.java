package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.lab.FaultProxy;
import io.seawall.spring.Catalog.Item;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

class ReturnTypesTest extends TwoNodes {
  /** Each form, reduced to the items that it holds. */
  enum Form {
    OPTIONAL((node, id) -> node.optional(id).stream().toList()),
    FUTURE((node, id) -> Stream.ofNullable(node.future(id).join()).toList()),
    FUTURE_OF_OPTIONAL((node, id) -> node.futureOptional(id).join().stream().toList()),
    MONO((node, id) -> node.mono(id).blockOptional().stream().toList()),
    FLUX((node, id) -> node.flux(id).skip(1).collectList().block());

    final BiFunction<Catalog, Long, List<Item>> call;

    Form(BiFunction<Catalog, Long, List<Item>> call) {
      this.call = call;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMissALocalHitAndARedisHitLookAlike(Form form) {
    for (Catalog node : List.of(a, a, b)) {
      assertThat(form.call.apply(node, id)).containsExactly(item("v1"));
      assertThat(form.call.apply(node, -id)).isEmpty();
    }
    assertThat(SOURCE.loads()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void aFailureArrivesAsItWasThrownAndIsNotStored(Form form) {
    RuntimeException failure = new IllegalArgumentException("not for you");
    SOURCE.failWith(failure);

    Throwable thrown = catchThrowable(() -> form.call.apply(a, id));

    assertThat(thrown instanceof CompletionException ? thrown.getCause() : thrown)
        .isSameAs(failure);
    SOURCE.failWith(null);
    assertThat(form.call.apply(a, id)).containsExactly(item("v1"));
  }

  @Test
  void aCheckedFailureIsNotWrapped() {
    Exception failure = new Exception("checked");
    SOURCE.failWith(failure);

    assertThat(a.mono(id).materialize().block().getThrowable()).isSameAs(failure);
  }

  @Test
  void aMonoWaitsForItsSubscriberAndSeesItsContext() {
    Mono<Item> unsubscribed = a.mono(id);
    assertThat(Apps.cache(APP_A, "items").get(id)).isNull();

    assertThat(unsubscribed.contextWrite(it -> it.put("id", 3L)).block().id()).isEqualTo(3);
  }

  @Test
  void aDeferredResultCanBeVetoed() {
    SOURCE.version = "draft";
    a.mono(id).block();
    a.mono(id).block();

    assertThat(SOURCE.loads()).isEqualTo(2);
  }

  @Test
  void oneSubscribersCancellationLeavesTheLoadToTheOthers() {
    SOURCE.hold();
    var impatient = a.mono(id).subscribeOn(Schedulers.parallel()).subscribe();
    Apps.until(() -> SOURCE.loads() == 1);
    CompletableFuture<Item> patient = a.mono(id).subscribeOn(Schedulers.parallel()).toFuture();
    impatient.dispose();
    SOURCE.release();

    assertThat(Apps.resultOf(patient)).isEqualTo(item("v1"));
    assertThat(SOURCE.loads()).isOne();
  }

  @Test
  void aCompletionCallbackMayEvict() {
    a.future(id).join();
    SOURCE.version = "v2";

    Apps.resultOf(b.future(id).thenRun(() -> b.evict(id)));

    assertThat(b.future(id).join()).isEqualTo(item("v2"));
  }

  @Test
  void deferredMethodsNeitherReadNorWriteOnAnEventLoopsTime() throws Exception {
    try (FaultProxy proxy = FaultProxy.to(Apps.REDIS.port());
        var app =
            Apps.start(
                Catalog.class,
                Apps.fleet("spring.data.redis.url=" + proxy.uri(), "seawall.redis.timeout=5m"))) {
      Catalog node = app.getBean(Catalog.class);
      proxy.holdReplies();

      Scheduler loop = Schedulers.newSingle("loop");
      List<Future<?>> calls =
          Stream.<Mono<?>>of(
                  node.evictLater(id),
                  Mono.fromFuture(() -> node.saveLater(new Item(id + 1, "saved"))),
                  Mono.fromFuture(() -> node.future(id + 2)))
              .<Future<?>>map(call -> call.subscribeOn(loop).toFuture())
              .toList();

      assertThat(Mono.just("free").publishOn(loop).block(Apps.PATIENCE)).isEqualTo("free");
      assertThat(calls).as("a result waits for its writes").noneMatch(Future::isDone);
      proxy.release();
      calls.forEach(Apps::resultOf);
      loop.dispose();

      assertThat(node.future(id + 1).join().version()).isEqualTo("saved");
    }
  }

  @Test
  void pagesAndGenericCollectionsSurviveRedis() {
    for (Pageable page :
        List.of(PageRequest.of(2, 10, Sort.by("name").descending()), Pageable.unpaged())) {
      Page<Item> loaded = a.page("c" + id, page);
      Page<Item> fromRedis = b.page("c" + id, page);

      assertThat(fromRedis.getContent()).isEqualTo(loaded.getContent());
      assertThat(fromRedis.getPageable()).isEqualTo(page);
      assertThat(fromRedis.getTotalElements()).isEqualTo(100);
    }
    assertThat(List.of(a.grouped(), b.grouped()))
        .containsOnly(Map.of(1L, Set.of(new Item(1, "v1"))));
    assertThat(SOURCE.loads()).isEqualTo(3);
  }
}
