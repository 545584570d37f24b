package io.seawall.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.seawall.internal.key.KeyCodec;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockedBloomFilterTest {
  private final KeyCodec<Long> keys = new KeyCodec<>(new byte[] {'k'}, Long.class, null);

  @ParameterizedTest
  @CsvSource({"200000, 0.01", "200000, 0.001", "200000, 0.5", "200000, 0.1"})
  void everyMemberPassesAndTheRateIsWithinATenthOfTheTarget(int members, double target) {
    BlockedBloomFilter bits = filled(members, target);

    assertThat(LongStream.range(0, members).allMatch(id -> passes(bits, id))).isTrue();
    long passed = LongStream.range(-2_000_000, 0).filter(id -> passes(bits, id)).count();
    assertThat(passed / 2e6).isCloseTo(target, withinPercentage(10));
  }

  @Test
  void oneProbeAndOneMemberWork() {
    assertThat(FilterSize.of(1, 0.5)).isEqualTo(new FilterSize(1, 1));
    BlockedBloomFilter bits = filled(1, 0.5);

    assertThat(passes(bits, 0)).isTrue();
    assertThat(LongStream.range(1, 10_000).filter(id -> passes(bits, id)).count()).isLessThan(50);
  }

  @Test
  void onePercentCostsAtMostElevenBitsAKey() {
    assertThat(FilterSize.of(1_000_000, 0.01).bits()).isBetween(9_585_000L, 11_000_000L);
  }

  @Test
  void hashesReachEveryBlockOfAFilterBeyondTwoToThe31Bits() {
    FilterSize huge = new FilterSize(Integer.MAX_VALUE, 7);

    assertThat(huge.bits()).isGreaterThan(1L << 39);
    assertThat(huge.blockOf(0)).isZero();
    assertThat(huge.blockOf(Long.MIN_VALUE)).isEqualTo(Integer.MAX_VALUE / 2);
    assertThat(huge.blockOf(-1)).isEqualTo(Integer.MAX_VALUE - 1);
  }

  private BlockedBloomFilter filled(int members, double rate) {
    BlockedBloomFilter bits = new BlockedBloomFilter(FilterSize.of(members, rate));
    LongStream.range(0, members).parallel().map(keys::fingerprint).forEach(bits::add);
    return bits;
  }

  private boolean passes(BlockedBloomFilter bits, long id) {
    return bits.mightContain(keys.fingerprint(id));
  }
}
