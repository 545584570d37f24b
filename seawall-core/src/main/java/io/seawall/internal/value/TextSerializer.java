package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.function.Function;

/** Stores an immutable value as a string. */
final class TextSerializer<T> extends Serializer<T> {
  private final Function<T, String> print;
  private final Function<String, T> parse;

  TextSerializer(Function<T, String> print, Function<String, T> parse) {
    this.print = print;
    this.parse = parse;
    setImmutable(true);
  }

  @Override
  public void write(Kryo kryo, Output output, T value) {
    output.writeString(print.apply(value));
  }

  @Override
  public T read(Kryo kryo, Input input, Class<? extends T> type) {
    return parse.apply(input.readString());
  }
}
