package io.seawall.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.JsonCodec;
import io.seawall.TypeRef;
import io.seawall.ValueCodec;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CustomCodecTest {
  record Order(long id, ZonedDateTime placed, Optional<String> note, Map<Long, BigDecimal> lines) {
    public int getLineCount() {
      return lines.size();
    }
  }

  @Test
  void jsonKeepsGenericTypesTimesAndOptionals() {
    TypeRef<List<Order>> type = new TypeRef<>() {};
    ValueSerializer<List<Order>> json =
        new ValueSerializer<>(
            type.type(), JsonCodec.of(type), List.of(), new TrustedClasses(), null);
    ZonedDateTime placed = ZonedDateTime.parse("2024-05-01T10:00+02:00[Europe/Paris]");
    List<Order> orders =
        List.of(new Order(1, placed, Optional.of("gift"), Map.of(7L, new BigDecimal("1.50"))));

    assertThat(new String(json.encode(orders), UTF_8))
        .isEqualTo(
            "[{\"id\":1,\"placed\":\"2024-05-01T10:00:00+02:00[Europe/Paris]\",\"note\":\"gift\","
                + "\"lines\":{\"7\":1.50},\"lineCount\":1}]");
    assertThat(json.copy(Samples.roundTrip(json, orders))).isEqualTo(orders);
    assertThat(json.schemaHash()).isNotEqualTo(Samples.values(type).schemaHash());
  }

  @Test
  void jsonNamesNoClassesAndRefusesWhatIsNotOneValue() {
    ValueSerializer<Object> json =
        new ValueSerializer<>(
            Object.class, JsonCodec.of(Object.class), List.of(), new TrustedClasses(), null);

    assertThat(Samples.decode(json, "{\"@class\":\"java.util.Date\"}".getBytes(UTF_8)))
        .isEqualTo(Map.of("@class", "java.util.Date"));
    for (String damaged : List.of("", "null", "[1", "1 2")) {
      assertThatThrownBy(() -> Samples.decode(json, damaged.getBytes(UTF_8)))
          .isInstanceOf(CodecException.class);
    }
  }

  static class Session {
    transient String token;
    Thread thread;
  }

  static class SessionCodec implements ValueCodec<Session> {
    @Override
    public byte[] encode(Session session) throws IOException {
      if (session.token == null) {
        throw new IOException("no token");
      }
      return session.token.getBytes(UTF_8);
    }

    @Override
    public Session decode(byte[] bytes) {
      Session session = new Session();
      session.token = new String(bytes, UTF_8);
      return session;
    }
  }

  private final ValueSerializer<Session> sessions =
      new ValueSerializer<>(
          Session.class, new SessionCodec(), List.of(), new TrustedClasses(), null);

  @Test
  void aCodecMayStoreAnyTypeAndItsCopiesKeepTransientFields() {
    Session decoded = sessions.decode("[abc]".getBytes(UTF_8), 1, 3);

    assertThat(sessions.copy(decoded)).isNotSameAs(decoded).extracting("token").isEqualTo("abc");
  }

  @Test
  void aCodecsFailuresAndOversizedResultsAreCodecExceptions() {
    Session session = new Session();
    assertThatThrownBy(() -> sessions.encode(session))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("no token");

    session.token = "x".repeat(ValueSerializer.MAX_BYTES + 1);
    assertThatThrownBy(() -> sessions.encode(session))
        .isInstanceOfSatisfying(CodecException.class, e -> assertThat(e.tooLarge()).isTrue());
  }

  @Test
  void aStackOverflowInACodecIsACodecException() {
    ValueCodec<Session> overflowing =
        new SessionCodec() {
          @Override
          public Session decode(byte[] bytes) {
            throw new StackOverflowError();
          }
        };

    assertThatThrownBy(
            () ->
                Samples.decode(
                    new ValueSerializer<>(
                        Session.class, overflowing, List.of(), new TrustedClasses(), null),
                    new byte[0]))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("StackOverflowError");
  }

  @Test
  <T> void aTypeRefNeedsAWrittenOutType() {
    assertThat(TypeRef.of(String.class).type()).isEqualTo(String.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new TypeRef<T>() {})
        .withMessageContaining("written out");
  }
}
