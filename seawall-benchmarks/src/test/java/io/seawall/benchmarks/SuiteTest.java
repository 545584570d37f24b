package io.seawall.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class SuiteTest {
  @Test
  void everyEventHasANameOfItsOwn() {
    List<Path> traces = List.of(Path.of("a/keys"), Path.of("b/keys"));

    assertThat(Stream.of(Suite.values()).flatMap(suite -> suite.events(traces).stream()))
        .extracting(Event::name)
        .doesNotHaveDuplicates();
  }

  @Test
  void theValueHasItsStatedSize() {
    Product product = Catalogue.product(Catalogue.key(4_096));

    assertThat(new JsonMapper().writeValueAsBytes(product)).hasSizeBetween(220, 240);
  }
}
