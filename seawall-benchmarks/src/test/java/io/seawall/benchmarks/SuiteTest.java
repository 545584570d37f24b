package io.seawall.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.json.JsonMapper;

class SuiteTest {
  @ParameterizedTest
  @EnumSource
  void aForkFindsEachContenderAndEachTargetItsFigures(Suite suite) {
    for (Contest contest : suite.contests()) {
      assertThat(contest.contenders())
          .allSatisfy(
              contender -> assertThat(suite.contender(contender.name())).isSameAs(contender));
      for (Target target : contest.targets()) {
        assertThat(contest.contenders()).contains(target.subject()).containsAll(target.peers());
        assertThat(contest.columns()).contains(target.metric());
      }
    }
  }

  @Test
  void theValueHasItsStatedSize() {
    Product product = Catalogue.product(Catalogue.key(Catalogue.ROWS / 2));

    assertThat(new JsonMapper().writeValueAsBytes(product)).hasSizeBetween(220, 240);
  }
}
