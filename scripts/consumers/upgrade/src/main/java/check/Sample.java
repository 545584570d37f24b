package check;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One key in a cache of its own. Its row has revisions from 1 to 9, and revision 0 is no row.
 *
 * @param values makes a revision's value
 * @param reader reads the key, with the given source
 */
record Sample(
    IntFunction<?> values,
    Function<Supplier<Object>, Object> reader,
    Consumer<Object> writer,
    Runnable invalidate,
    Runnable clear) {

  /** Reads while the source holds the revision. Tells which was read, and whether it was loaded. */
  String read(int revision) {
    boolean[] loaded = {false};
    Object read =
        reader.apply(
            () -> {
              loaded[0] = true;
              return value(revision);
            });
    return IntStream.rangeClosed(0, 9)
            .filter(any -> Objects.deepEquals(value(any), read))
            .mapToObj(String::valueOf)
            .findFirst()
            .orElse("the wrong value " + read)
        + (loaded[0] ? " loaded" : " cached");
  }

  void put(int revision) {
    writer.accept(value(revision));
  }

  private Object value(int revision) {
    return revision == 0 ? null : values.apply(revision);
  }
}
