package io.seawall.spring.differential;

import static io.seawall.spring.differential.Key.key;
import static io.seawall.spring.differential.KotlinSamplesKt.awaitForget;
import static io.seawall.spring.differential.KotlinSamplesKt.awaitInvoice;
import static io.seawall.spring.differential.Value.rows;
import static io.seawall.spring.differential.Value.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.spring.differential.Value.Declared;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kotlin.Pair;
import kotlin.Unit;
import kotlin.ranges.IntRange;

/** Values, keys and a service that the Kotlin compiler made. */
final class KotlinRows {
  private KotlinRows() {}

  static Stream<Row> all() {
    return Stream.of(objects(), collections(), keys(), service()).flatMap(Function.identity());
  }

  private static Stream<Row> objects() {
    return rows(
        value("a Kotlin object", Guest.class, () -> Guest.INSTANCE),
        value(
            "a Kotlin object with readResolve", Administrator.class, () -> Administrator.INSTANCE),
        value("a Kotlin data object", Payment.class, () -> Payment.Refused.INSTANCE),
        value("Kotlin's Unit", Unit.class, () -> Unit.INSTANCE),
        value("a Kotlin data class", Invoice.class, KotlinRows::paid)
            .changedBy(invoice -> invoice.getLines().clear()),
        value("a Kotlin data class that holds a sealed class's object", Invoice.class, () -> due()),
        value("a Kotlin data class that holds value classes", Stock.class, KotlinSamples::stock),
        value("Kotlin's by lazy, unread", Person.class, () -> new Person("Ann", "Lee"))
            .seenAs(Person::getFullName),
        value("Kotlin's by lazy, read", Person.class, KotlinRows::greeted)
            .seenAs(Person::getFullName));
  }

  private static Stream<Row> collections() {
    return rows(
        value("Kotlin's emptyList", new Declared<List<String>>() {}, KotlinSamples::noItems),
        value(
            "Kotlin's emptyMap", new Declared<Map<String, Integer>>() {}, KotlinSamples::noEntries),
        value("Kotlin's buildList", new Declared<List<String>>() {}, KotlinSamples::builtList),
        value("Kotlin's buildSet", new Declared<Set<String>>() {}, KotlinSamples::builtSet),
        value(
            "Kotlin's buildMap", new Declared<Map<String, Integer>>() {}, KotlinSamples::builtMap),
        value(
            "Kotlin's Pair",
            new Declared<Pair<String, List<String>>>() {},
            () -> new Pair<>("a", KotlinSamples.noItems())));
  }

  private static Stream<Row> keys() {
    return Stream.of(
        key(
            "a Kotlin data class",
            () -> KotlinSamples.search("a"),
            () -> KotlinSamples.search("b")),
        key(
            "a Kotlin data class with by lazy",
            () -> new Lookup("a b"),
            KotlinRows::split,
            () -> new Lookup("a c")),
        key("a Kotlin object", () -> Payment.Pending.INSTANCE, () -> Guest.INSTANCE),
        key("a Kotlin data object", () -> Payment.Refused.INSTANCE, () -> new Payment.Paid(0)),
        key("Kotlin's Pair", () -> new Pair<>("a", 1), () -> new Pair<>("a", 2)),
        key("Kotlin's IntRange", () -> new IntRange(1, 5), () -> new IntRange(1, 6)),
        key("Kotlin's buildList", KotlinSamples::builtList, () -> List.of("a", "b"), List::of));
  }

  @SuppressWarnings("unchecked")
  private static Stream<Row> service() {
    Class<KotlinService> type = KotlinService.class;
    return Stream.of(
        value("a data class from a Kotlin service", Invoice.class, KotlinRows::paid)
            .through(
                type,
                (node, key, source) ->
                    node.getBean(type).invoice((String) key, (Supplier<Invoice>) source)),
        value("a sealed class from a Kotlin service", Payment.class, () -> Payment.Pending.INSTANCE)
            .through(
                type,
                (node, key, source) ->
                    node.getBean(type).payment((String) key, (Supplier<Payment>) source)),
        Value.PLAIN.row(
            "a Kotlin suspending function caches and evicts", KotlinRows::suspend, type),
        Value.PLAIN.row(
            "a Kotlin service throws a checked exception that it does not declare",
            trial ->
                trial.judge(
                    Aspect.MISS,
                    () ->
                        assertThatThrownBy(() -> trial.bean(type).read("a.txt"))
                            .isExactlyInstanceOf(IOException.class)
                            .hasMessage("a.txt")),
            type));
  }

  private static void suspend(Trial trial) {
    KotlinService service = trial.bean(KotlinService.class);
    String key = Trial.newKey();
    Invoice other = new Invoice(2, new Payment.Paid(1), List.of());
    trial.judge(
        Aspect.MISS,
        () -> assertThat(awaitInvoice(service, key, KotlinRows::paid)).isEqualTo(paid()));
    trial.judge(
        Aspect.CACHED, () -> assertThat(awaitInvoice(service, key, () -> other)).isEqualTo(paid()));
    trial.judge(
        Aspect.EVICTED,
        () -> {
          awaitForget(service, key);
          assertThat(awaitInvoice(service, key, () -> other)).isEqualTo(other);
        });
  }

  private static Invoice paid() {
    return new Invoice(1, new Payment.Paid(250), new ArrayList<>(List.of("tea")));
  }

  private static Invoice due() {
    return new Invoice(1, Payment.Pending.INSTANCE, List.of());
  }

  private static Person greeted() {
    Person person = new Person("Ann", "Lee");
    person.getFullName();
    return person;
  }

  private static Lookup split() {
    Lookup lookup = new Lookup("a b");
    lookup.getWords();
    return lookup;
  }
}
