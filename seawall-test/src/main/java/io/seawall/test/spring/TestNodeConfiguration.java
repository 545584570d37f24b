package io.seawall.test.spring;

import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.spring.SeawallCustomizer;
import io.seawall.spring.config.SeawallAutoConfiguration;
import io.seawall.test.TestSeawall;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

/** Builds the node in the starter's place, from the same properties and beans. */
@AutoConfiguration(before = SeawallAutoConfiguration.class)
class TestNodeConfiguration {
  @Bean
  TestSeawall testSeawall(ObjectProvider<SeawallCustomizer> customizers) {
    SeawallBuilder builder = Seawall.builder();
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    return TestSeawall.start(builder);
  }

  @Bean
  @Primary
  Seawall seawallForTests(TestSeawall kit) {
    return kit.seawall();
  }
}
