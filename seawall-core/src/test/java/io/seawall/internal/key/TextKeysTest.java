package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Keys that have a toString method and no equals. */
class TextKeysTest {
  private static final KeyCodec<Object> KEYS = new KeyCodec<>(new byte[0], Object.class, null);
  private static final ThreadLocal<String> TENANT = new InheritableThreadLocal<>();

  static class Form {
    long id = 1;

    @Override
    public String toString() {
      return "form " + id;
    }
  }

  static final class Scoped extends Form {
    @Override
    public String toString() {
      return requireNonNull(TENANT.get()) + ":" + id;
    }
  }

  static final class Paged extends Form {
    final int page;

    Paged(int page) {
      this.page = page;
    }
  }

  static final class Locked extends Form {
    @Override
    public synchronized String toString() {
      return super.toString();
    }
  }

  @AfterEach
  void forgetTheTenant() {
    TENANT.remove();
  }

  @Test
  void aTenantInTheTextIsInTheNameFromTheFirstCall() {
    assertThat(text(as("a", Scoped::new))).endsWith("$Scoped(1,list(s:toString%28%29,s:a:1))");
    assertThat(as("b", Scoped::new))
        .isNotEqualTo(as("a", Scoped::new))
        .isEqualTo(as("b", Scoped::new))
        .matches(name -> name.isCanonical() && !name.isLocal());
  }

  @Test
  void aTextThatDependsOnlyOnFieldsIsNotInTheName() {
    CacheKey name = as("a", Form::new);

    assertThat(text(name)).isEqualTo("object:io.seawall.internal.key.TextKeysTest$Form(1)");
    assertThat(name.isCanonical()).isTrue();
  }

  @Test
  void aFieldThatTheTextOmitsSeparatesReadsButNotWrites() {
    CacheKey first = KEYS.encode(new Paged(1));

    assertThat(first.isCanonical()).isFalse();
    assertThat(KEYS.encode(new Paged(2))).isNotEqualTo(first);
  }

  @Test
  void aKeyThatCannotBePrintedOnAnotherThreadSharesNoEntry() {
    Locked key = new Locked();
    synchronized (key) {
      assertThat(KEYS.encode(key)).matches(name -> name.isLocal() && !name.isCanonical());
    }
  }

  @Test
  void aStringJoinerIsNamedByItsText() {
    assertThat(KEYS.encode(new StringJoiner(":").add("a")))
        .isEqualTo(KEYS.encode(new StringJoiner(":").add("a")))
        .isNotEqualTo(KEYS.encode(new StringJoiner(":").add("b")));
  }

  private static CacheKey as(String tenant, Supplier<Object> key) {
    TENANT.set(tenant);
    return KEYS.encode(key.get());
  }

  private static String text(CacheKey name) {
    return new String(name.bytes(), UTF_8);
  }
}
