package io.seawall.internal.source;

import static io.seawall.internal.source.LimitSimulation.costing;
import static io.seawall.internal.source.LimitSimulation.mixed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.seawall.LimitReason;
import io.seawall.internal.source.LimitSimulation.Result;
import io.seawall.internal.source.LimitSimulation.Workload;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdaptiveLimitTest {
  private static final int SEEDS = 4;

  /** Sources that are asked for more than twice what they can do. */
  enum Overload {
    THRASHING(() -> new SimulatedSource(4, 0.05), costing(0.02, 0.2), 600, 30),
    THRASHING_HARD(() -> new SimulatedSource(4, 0.25), costing(0.02, 0.3), 500, 5),
    TWO_CORES(() -> new SimulatedSource(2, 0.01), costing(0.02, 0.5), 300, 1),
    EIGHT_CORES(() -> new SimulatedSource(8, 0.01), costing(0.04, 0.5), 500, 1),
    POOL_OF_TEN(() -> SimulatedSource.pool(10), costing(0.05, 0.4), 500, 30),
    COST_DIFFERS_BETWEEN_CACHES(() -> new SimulatedSource(8, 0.03), mixed(0.003, 0.1, 1), 600, 5),
    COST_DIFFERS_WITHIN_A_CACHE(() -> new SimulatedSource(8, 0.03), mixed(0.003, 0.1, 0), 600, 5);

    private final Supplier<SimulatedSource> source;
    private final Workload workload;
    private final double arrivalsPerSecond;
    private final double deadline;

    Overload(Supplier<SimulatedSource> source, Workload workload, double rate, double deadline) {
      this.source = source;
      this.workload = workload;
      arrivalsPerSecond = rate;
      this.deadline = deadline;
    }

    LimitSimulation start(long seed, int nodes) {
      LimitSimulation simulation = new LimitSimulation(seed, nodes, source.get(), workload);
      simulation.arrivalsPerSecond = arrivalsPerSecond;
      simulation.deadline = deadline;
      return simulation;
    }

    double bestFixedGoodput(int nodes, double capacity) {
      return IntStream.of(1, 2, 3, 4, 5, 8, 10, 16)
          .mapToDouble(
              limit -> {
                LimitSimulation simulation = start(0, nodes);
                simulation.source.scaleCapacity(capacity);
                simulation.fixedLimit = limit;
                return simulation.run(30).goodput();
              })
          .max()
          .orElseThrow();
    }
  }

  @ParameterizedTest
  @EnumSource
  void fourNodesFindTheCapacityAndDoNotDrift(Overload overload) {
    double best = overload.bestFixedGoodput(4, 1);
    for (int seed = 0; seed < 2; seed++) {
      LimitSimulation simulation = overload.start(seed, 4);
      simulation.run(60);
      Result early = simulation.run(120);
      simulation.run(300);
      Result late = simulation.run(120);
      assertThat(List.of(early.goodput(), late.goodput())).allMatch(good -> good > 0.8 * best);
      assertThat(late.meanLimit()).isLessThan(1.25 * early.meanLimit());
      assertThat(late.leastShare()).isGreaterThan(0.5);
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneNodeFindsTheCapacity(Overload overload) {
    double best = overload.bestFixedGoodput(1, 1);
    for (int seed = 0; seed < SEEDS; seed++) {
      LimitSimulation simulation = overload.start(seed, 1);
      simulation.run(10);
      assertThat(simulation.run(60).goodput()).isGreaterThan(0.8 * best);
    }
  }

  /** Ten seconds hold few loads, so it is the mean of the seeds that must reach the target. */
  @ParameterizedTest
  @EnumSource
  void followsCapacityThatDoublesAndHalves(Overload overload) {
    double doubled = 0;
    double halved = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      LimitSimulation simulation = overload.start(seed, 4);
      simulation.run(60);
      simulation.source.scaleCapacity(2);
      simulation.run(10);
      doubled += simulation.run(10).goodput() / SEEDS;
      simulation.source.scaleCapacity(0.5);
      simulation.run(10);
      halved += simulation.run(10).goodput() / SEEDS;
    }
    assertThat(doubled).isGreaterThan(0.8 * overload.bestFixedGoodput(4, 2));
    assertThat(halved).isGreaterThan(0.8 * overload.bestFixedGoodput(4, 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void settlesNearThePoolsSize(int nodes) {
    for (int seed = 0; seed < SEEDS; seed++) {
      LimitSimulation simulation = Overload.POOL_OF_TEN.start(seed, nodes);
      simulation.run(30);
      assertThat(simulation.run(60).meanLimit()).isBetween(9.0, 15.0);
    }
  }

  @Test
  void aNodeThatJoinsDuringOverloadStarvesNobody() {
    for (int seed = 0; seed < SEEDS; seed++) {
      LimitSimulation simulation = Overload.EIGHT_CORES.start(seed, 3);
      simulation.run(30);
      simulation.addNode();
      simulation.run(30);
      assertThat(simulation.run(120).leastShare()).isGreaterThan(0.5);
    }
  }

  @ParameterizedTest
  @CsvSource({"1.2,200,0", "1.2,200,0.2", "2,200,0.2", "3,200,0", "3,200,0.2", "0.05,3000,0.5"})
  void aBurstOnAHealthySourceIsServed(double seconds, int callers, double sigma) {
    healthy(costing(seconds, sigma), 0)
        .forEach(
            simulation -> {
              // The first finds a cold node, and the others one that has been idle.
              for (int idle : new int[] {15, 120, 15}) {
                simulation.burst(callers);
                assertThat(simulation.run(idle).rejected()).isZero();
              }
              assertThat(simulation.longestWait).isLessThan(5);
            });
  }

  @Test
  void shortBurstsWithIdlePeriodsAreServedByASmallSource() {
    for (int seed = 0; seed < SEEDS; seed++) {
      LimitSimulation simulation = Overload.EIGHT_CORES.start(seed, 4);
      simulation.arrivalsPerSecond = 1;
      for (int burst = 0; burst < 12; burst++) {
        simulation.burst(burst % 2 == 0 ? 60 : 10);
        Result result = simulation.run(5 + 10 * (burst % 3));
        assertThat(result.rejected()).isZero();
        assertThat(result.peakLimit()).isLessThanOrEqualTo(4 * 64);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0.05,500", "0.3,300", "1.2,100"})
  void aSourceThatOnlyBecomesSlowerKeepsItsThroughput(double seconds, double rate) {
    healthy(costing(seconds, 0.3), rate)
        .forEach(
            simulation -> {
              assertThat(simulation.run(30).rejected()).isZero();
              simulation.source.slowdown = 2;
              assertThat(simulation.run(40).goodput()).isGreaterThan(0.9 * rate);
              assertThat(simulation.run(30).rejected()).isZero();
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void mixedCostsOnAHealthySourceRejectNobody(int cacheOfTheExpensive) {
    healthy(mixed(0.01, 0.1, cacheOfTheExpensive), 500)
        .forEach(simulation -> assertThat(simulation.run(60).rejected()).isZero());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void loadsThatHangDoNotRaiseTheLimit(int healthySeconds) {
    healthy(costing(0.01, 0.2), 300)
        .forEach(
            simulation -> {
              simulation.run(healthySeconds);
              simulation.workload = costing(1e6, 0);
              assertThat(simulation.run(6).peakLimit()).isEqualTo(16);
              assertThat(limitOf(simulation).reason()).isEqualTo(LimitReason.LOADS_FAIL_OR_HANG);
              assertThat(simulation.run(60).peakLimit()).isLessThan(16);
            });
  }

  @Test
  void recoversFromAnOutage() {
    healthy(costing(0.05, 0.3), 500)
        .forEach(
            simulation -> {
              simulation.run(10);
              simulation.failureRate = 1;
              simulation.run(20);
              assertThat(limitOf(simulation).limit()).isEqualTo(1);
              simulation.failureRate = 0;
              simulation.run(5);
              assertThat(simulation.run(5).goodput()).isGreaterThan(450);
            });
  }

  @Test
  void failuresThatDoNotDependOnConcurrencyStarveNobody() {
    healthy(costing(0.05, 0.3), 500)
        .forEach(
            simulation -> {
              simulation.run(10);
              simulation.failureRate = 0.2;
              assertThat(simulation.run(60).rejected()).isZero();
            });
  }

  @Test
  void aLimitThatIsNotUsedDoesNotGrowAndIsGivenBack() {
    healthy(costing(0.02, 0.3), 100)
        .forEach(
            simulation -> {
              assertThat(simulation.run(60).peakLimit()).isEqualTo(16);
              assertThat(limitOf(simulation).reason()).isEqualTo(LimitReason.INITIAL);
              simulation.burst(3000);
              assertThat(simulation.run(5).peakLimit()).isGreaterThan(64);
              simulation.run(90);
              assertThat(limitOf(simulation).limit()).isBetween(16, 24);
              assertThat(limitOf(simulation).reason()).isEqualTo(LimitReason.UNUSED);
            });
  }

  @Test
  void staysWithinACeilingThatChanges() {
    healthy(costing(0.1, 0.2), 1000)
        .forEach(
            simulation -> {
              AdaptiveLimit limit = limitOf(simulation);
              for (int ceiling : new int[] {4, 40, 1, 20}) {
                limit.setCeiling(ceiling);
                assertThat(limit.limit()).isLessThanOrEqualTo(ceiling);
                assertThat(simulation.run(20).peakLimit()).isEqualTo(ceiling);
              }
            });
  }

  @Test
  void startsAtSixteenOrTheCeiling() {
    AdaptiveLimit limit = new AdaptiveLimit(0, 16);
    limit.setCeiling(4);
    assertThat(limit.limit()).isEqualTo(4);
    assertThat(limit.reason()).isEqualTo(LimitReason.AT_CEILING);
    limit.setCeiling(SourceLimits.UNLIMITED);
    assertThat(limit.limit()).isEqualTo(16);
    assertThatIllegalArgumentException().isThrownBy(() -> limit.setCeiling(0));
  }

  private static Stream<LimitSimulation> healthy(Workload workload, double arrivalsPerSecond) {
    return LongStream.range(0, SEEDS)
        .mapToObj(
            seed -> {
              LimitSimulation simulation =
                  new LimitSimulation(seed, 1, SimulatedSource.unlimited(), workload);
              simulation.arrivalsPerSecond = arrivalsPerSecond;
              return simulation;
            });
  }

  private static AdaptiveLimit limitOf(LimitSimulation simulation) {
    return simulation.nodes.get(0).adaptive;
  }
}
