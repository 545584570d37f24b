package io.seawall;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;

/**
 * Stores values as JSON. It needs Jackson 2's {@code jackson-databind} on the class path and,
 * unless you pass a mapper, {@code jackson-datatype-jsr310} and {@code jackson-datatype-jdk8}.
 *
 * <p>The JSON names no classes, so values come back as their declared types. A polymorphic type
 * needs Jackson's {@code @JsonTypeInfo}.
 */
public final class JsonCodec {
  private JsonCodec() {}

  /** A codec for a class, with {@code java.time} and {@code Optional} supported. */
  public static <V> ValueCodec<V> of(Class<V> type) {
    return of(TypeRef.of(type));
  }

  /** A codec for a generic type, with {@code java.time} and {@code Optional} supported. */
  public static <V> ValueCodec<V> of(TypeRef<V> type) {
    return of(type, Default.MAPPER);
  }

  /** A codec for a class that uses your mapper as it is configured now. */
  public static <V> ValueCodec<V> of(Class<V> type, ObjectMapper mapper) {
    return of(TypeRef.of(type), mapper);
  }

  /** A codec for a generic type that uses your mapper as it is configured now. */
  public static <V> ValueCodec<V> of(TypeRef<V> type, ObjectMapper mapper) {
    var javaType = mapper.constructType(type.type());
    return new Json<>(mapper.readerFor(javaType), mapper.writerFor(javaType));
  }

  private record Json<V>(ObjectReader reader, ObjectWriter writer) implements ValueCodec<V> {
    @Override
    public byte[] encode(V value) throws IOException {
      return writer.writeValueAsBytes(value);
    }

    @Override
    public V decode(byte[] bytes) throws IOException {
      return reader.readValue(bytes);
    }

    @Override
    public String format() {
      return "json/1";
    }
  }

  /** Loaded on first use, so that a user with a mapper does not need the two modules. */
  private static final class Default {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .addModules(new JavaTimeModule(), new Jdk8Module())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // A computed getter is written but has nowhere to be read into.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
  }
}
