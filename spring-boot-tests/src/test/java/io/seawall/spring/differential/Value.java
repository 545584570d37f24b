package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;

/**
 * A kind of value that a method returns.
 *
 * @param view what callers look at, which must equal that of a new value
 * @param change what a caller does to its result, or null if nothing can be done
 */
record Value<T>(
    String name, Type declared, Supplier<T> maker, Function<T, ?> view, Consumer<T> change) {
  static final Application PLAIN = Application.onBootsManager();

  /** Apart from the others, which then need no second start if a declared type is refused. */
  private static final Application TYPED = PLAIN.with("spring.application.name=typed");

  /** Names a generic type. */
  abstract static class Declared<T> {
    Type getType() {
      return ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0];
    }
  }

  static <T> Value<T> value(String name, Class<T> declared, Supplier<T> maker) {
    return new Value<>(name, declared, maker, Function.identity(), null);
  }

  static <T> Value<T> value(String name, Declared<T> declared, Supplier<T> maker) {
    return new Value<>(name, declared.getType(), maker, Function.identity(), null);
  }

  /** Each value from a method that declares its type, and from one that declares Object. */
  static Stream<Row> rows(Value<?>... values) {
    return Stream.of(values)
        .flatMap(
            value ->
                Stream.of(
                    value.row(TYPED, value.declared, ""),
                    value.row(PLAIN, Object.class, ", declared as Object")));
  }

  Value<T> seenAs(Function<T, ?> other) {
    return new Value<>(name, declared, maker, other, change);
  }

  Value<T> changedBy(Consumer<T> other) {
    return new Value<>(name, declared, maker, view, other);
  }

  /** A row for a method that is written out in a service. */
  Row through(Class<?> service, Reader reader) {
    return TYPED.row("value: " + name, trial -> judgeReads(trial, reader), service);
  }

  private Row row(Application application, Type returned, String suffix) {
    Finder finder = Finder.returning(returned);
    Row.Script script =
        trial -> {
          judgeReads(trial, finder);
          trial.judge(Aspect.EVICTED, () -> evict(trial, finder, trial.first()));
          trial.judge(Aspect.EVICTED_BY_OTHER_NODE, () -> evict(trial, finder, trial.second()));
        };
    return application.row("value: " + name + suffix, script, finder.type());
  }

  private void judgeReads(Trial trial, Reader reader) {
    ApplicationContext first = trial.first();
    String key = Trial.newKey();
    trial.judge(Aspect.MISS, () -> assertRight(reader.find(first, key, maker)));
    trial.judge(Aspect.HIT, () -> assertRight(reader.find(first, key, maker)));
    trial.judge(Aspect.CACHED, () -> assertHeld(reader, first, key));
    trial.judge(
        Aspect.SHARED,
        () -> {
          // A node trusts a class outside the declared type once its own method has returned one.
          reader.find(trial.second(), Trial.newKey(), maker);
          assertRight(assertHeld(reader, trial.second(), key));
        });
    if (change != null) {
      trial.judge(
          Aspect.UNCHANGED,
          () -> {
            String changed = Trial.newKey();
            change.accept(cast(reader.find(first, changed, maker)));
            change.accept(cast(assertHeld(reader, first, changed)));
            assertRight(assertHeld(reader, first, changed));
          });
    }
  }

  private void evict(Trial trial, Finder finder, ApplicationContext writer) {
    String key = Trial.newKey();
    finder.find(trial.first(), key, maker);
    finder.evict(writer, key);
    Counted source = new Counted(maker);
    Runnable loadsAgain =
        () -> {
          finder.find(trial.first(), key, source);
          assertThat(source.runs()).as("runs after the eviction").isPositive();
        };
    if (writer == trial.first()) {
      loadsAgain.run();
    } else {
      trial.onceHeard(loadsAgain);
    }
  }

  private Object assertHeld(Reader reader, ApplicationContext node, String key) {
    Counted source = new Counted(maker);
    Object found = reader.find(node, key, source);
    assertThat(source.runs()).as("runs of the method").isZero();
    return found;
  }

  private void assertRight(Object found) {
    Object seen = view.apply(cast(found));
    assertThat(seen).isEqualTo(view.apply(maker.get()));
  }

  @SuppressWarnings("unchecked")
  private T cast(Object found) {
    return (T) found;
  }

  private static final class Counted implements Supplier<Object> {
    private final AtomicInteger runs = new AtomicInteger();
    private final Supplier<?> source;

    Counted(Supplier<?> source) {
      this.source = source;
    }

    @Override
    public Object get() {
      runs.incrementAndGet();
      return source.get();
    }

    int runs() {
      return runs.get();
    }
  }
}
