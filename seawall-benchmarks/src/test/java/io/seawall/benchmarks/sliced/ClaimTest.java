package io.seawall.benchmarks.sliced;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.benchmarks.report.Metric;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClaimTest {
  @Test
  void tellsTheTiersAndTheDatabaseApart() {
    assertThat(holding(0, new Venue.Counts(3, 100, 0, 0)))
        .containsExactly(
            Claim.MEMORY_ANSWERED_EACH_READ,
            Claim.NOTHING_WAS_LOADED,
            Claim.MOST_READS_WERE_CACHED);
    assertThat(holding(1, new Venue.Counts(999, 200_000, 1, 0)))
        .containsExactly(
            Claim.REDIS_ANSWERED_EACH_READ,
            Claim.REDIS_SENT_EACH_VALUE,
            Claim.MOST_READS_WERE_CACHED);
    assertThat(holding(1_000, new Venue.Counts(500, 5_000, 1_000, 0)))
        .containsExactly(Claim.REDIS_TOOK_EACH_WRITE, Claim.EACH_READ_LOADED_ONCE);
  }

  @Test
  void countsRoundTripsFromTheTimeOfACall() {
    Slice slice = new Slice(new Slice.Tally(2, 200_000_000, 2, 0, 0), new Venue.Counts(0, 0, 0, 0));

    assertThat(slice.figures(Place.FAR)).containsEntry(Metric.ROUND_TRIPS, 3.0);
  }

  private static Stream<Claim> holding(long queries, Venue.Counts redis) {
    Slice slice = new Slice(new Slice.Tally(1_000, 1, queries, 0, 0), redis);
    return Stream.of(Claim.values()).filter(claim -> claim.holds(slice));
  }
}
