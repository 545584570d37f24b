package io.seawall.internal.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.load.Flight.FlightResult;
import io.seawall.internal.load.Flight.Joiner;
import io.seawall.internal.load.SingleFlight.Membership;
import io.seawall.internal.load.SingleFlight.Role;
import org.junit.jupiter.api.Test;

/** Who may share which load. Times are given by the test. */
class SingleFlightTest {
  private static final CacheKey KEY = new CacheKey(new byte[] {1});
  private static final Invalidation WRITE = new Invalidation.Key(KEY.fingerprint());

  private final SingleFlight<String> flights = new SingleFlight<>();

  @Test
  void firstCallerLeadsAndTheOthersFollowUntilItIsDone() {
    Membership<String> leader = join(1);
    Membership<String> follower = join(2);
    assertThat(leader.role()).isEqualTo(Role.LEADER);
    assertThat(follower.role()).isEqualTo(Role.FOLLOWER);
    assertThat(follower.until()).isNotDone();

    flights.complete(leader.flight(), FlightResult.startOver());

    assertThat(follower.until()).isDone();
    assertThat(flights.size()).isZero();
    assertThat(join(3).role()).isEqualTo(Role.LEADER);
  }

  @Test
  void readThatBeganAfterTheLoadDoesNotFollowItPastAWrite() {
    join(1).flight().begin(2);
    Membership<String> waiting = join(3);

    flights.onInvalidation(WRITE);

    assertThat(waiting.until()).isDone();
    assertThat(join(4).role()).isEqualTo(Role.LEADER);
  }

  @Test
  void readThatBeganBeforeTheLoadFollowsItPastAWrite() {
    join(1).flight().begin(5);
    flights.onInvalidation(Invalidation.All.CLEARED);

    Membership<String> earlier = join(4);

    assertThat(earlier.flight().isValid()).isFalse();
    assertThat(earlier.role()).isEqualTo(Role.FOLLOWER);
    assertThat(earlier.until()).isNotDone();
  }

  @Test
  void writeBeforeTheLoadBeginsLeavesItValid() {
    Flight<String> flight = join(1).flight();
    flights.onInvalidation(WRITE);
    assertThat(flight.isValid()).isTrue();
  }

  @Test
  void keyThatIsWrittenWithoutPauseHasFewFlights() {
    Flight<String> last = null;
    for (int time = 0; time < SingleFlight.MAX_PER_KEY; time++) {
      last = join(time).flight();
      last.begin(time);
      flights.onInvalidation(WRITE);
    }
    Membership<String> queued = join(100);
    assertThat(queued.role()).isEqualTo(Role.QUEUED);

    flights.complete(last, FlightResult.startOver());

    assertThat(queued.until()).isDone();
    assertThat(join(101).role()).isEqualTo(Role.LEADER);
  }

  @Test
  void callerNeverWaitsForALoadThatNeedsWhatItHolds() {
    join(1);
    assertThat(flights.join(KEY, new Joiner(2, 0, false, true, false)).role())
        .isEqualTo(Role.UNSHARED);
    assertThat(flights.join(KEY, new Joiner(2, 0, true, false, false)).role())
        .isEqualTo(Role.LEADER);
  }

  @Test
  void readDoesNotQueueBehindAWarmUp() {
    flights.join(KEY, new Joiner(1, 0, false, false, true));
    assertThat(join(2).role()).isEqualTo(Role.LEADER);
  }

  @Test
  void keysWithOneFingerprintDoNotShareALoad() {
    join(1);
    CacheKey colliding = new CacheKey(new byte[] {2}, KEY.fingerprint());
    assertThat(flights.join(colliding, new Joiner(2, 0, false, false, false)).role())
        .isEqualTo(Role.LEADER);
  }

  private Membership<String> join(long startNanos) {
    return flights.join(KEY, new Joiner(startNanos, 0, false, false, false));
  }
}
