package io.seawall.cli.invalidate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTypeTest {
  @Test
  void eachTypeGivesItsOwnClass() {
    KeyType all =
        KeyType.named(
            "list:Long,int,short,string,uuid,boolean,bigint,decimal,date,datetime,instant");
    List<Object> key =
        List.of(
            1L,
            2,
            (short) 3,
            "4",
            new UUID(5, 6),
            true,
            BigInteger.TEN,
            new BigDecimal("1.50"),
            LocalDate.of(2027, 1, 31),
            LocalDateTime.of(2027, 1, 31, 9, 30),
            Instant.EPOCH);

    assertThat(all.read(String.join("\t", key.stream().map(Object::toString).toList())))
        .containsExactly(key);
  }

  @Test
  void aStringWithSpacesOrQuotesAroundItMeansBothKeys() {
    KeyType string = KeyType.named("string");

    assertThat(string.read("a\tb")).containsExactly("a\tb");
    assertThat(string.read("a ")).containsExactly("a", "a ");
    assertThat(string.read("\"$1\"")).containsExactly("$1", "\"$1\"");
  }

  @ParameterizedTest
  @CsvSource({
    "int, 2147483648",
    "long, 1.0",
    "long, '1,234'",
    "uuid, 1-2-3-4-5",
    "boolean, yes",
    "date, 01/02/2027",
    "'list:long,long', 1 2",
    "string, caf\uFFFD"
  })
  void nothingIsGuessed(String type, String line) {
    assertThatIllegalArgumentException().isThrownBy(() -> KeyType.named(type).read(line));
  }

  @Test
  void theTwinOfTheStartersKeyHasTheSameCode() throws IOException {
    Path file = Path.of("src/main/java/io/seawall/spring/CompositeKey.java");

    assertThat(code(file)).isEqualTo(code(Path.of("../seawall-spring-boot-starter").resolve(file)));
  }

  private static String code(Path file) throws IOException {
    return Files.readString(file).replaceAll("(?s)/\\*\\*.*?\\*/", "");
  }
}
