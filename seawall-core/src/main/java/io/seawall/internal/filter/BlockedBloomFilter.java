package io.seawall.internal.filter;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/**
 * The bits of a filter, in segments that are sent through Redis one at a time. Bits are only ever
 * set, so a key that is added twice, or in any order, does no harm.
 */
final class BlockedBloomFilter {
  private static final int BLOCK_WORDS = FilterSize.BLOCK_BITS / Long.SIZE;

  /** 2,048 blocks are 128 KiB. */
  private static final int SEGMENT_SHIFT = 11;

  private static final int SEGMENT_BLOCKS = 1 << SEGMENT_SHIFT;
  private static final int PROBES_PER_GROUP = 5;
  private static final long MULTIPLIER = 0xD1342543DE82EF95L;
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  final FilterSize size;
  private final long[][] segments;
  private final int probes;
  private final LongAdder added = new LongAdder();

  BlockedBloomFilter(FilterSize size) {
    this.size = size;
    probes = size.probes();
    segments = new long[(int) ((size.blocks() + SEGMENT_BLOCKS - 1) >> SEGMENT_SHIFT)][];
    for (int i = 0; i < segments.length; i++) {
      long blocks = Math.min(SEGMENT_BLOCKS, size.blocks() - ((long) i << SEGMENT_SHIFT));
      segments[i] = new long[(int) blocks * BLOCK_WORDS];
    }
  }

  /** Each probe takes the top nine bits of the next number in a sequence that the key seeds. */
  boolean mightContain(long fingerprint) {
    int block = size.blockOf(fingerprint);
    long[] words = segments[block >> SEGMENT_SHIFT];
    int first = (block & (SEGMENT_BLOCKS - 1)) * BLOCK_WORDS;
    long state = fingerprint;
    // The probes go in groups, since a branch after each would be mispredicted too often. The last
    // group repeats its last probe.
    for (int left = probes; left > 0; left -= PROBES_PER_GROUP) {
      long present = 1;
      for (int i = 0; i < PROBES_PER_GROUP; i++) {
        state = i < left ? state * MULTIPLIER + 1 : state;
        present &= words[first + (int) (state >>> 61)] >>> (state >>> 55);
      }
      if (present == 0) {
        return false;
      }
    }
    return true;
  }

  void add(long fingerprint) {
    int block = size.blockOf(fingerprint);
    long[] words = segments[block >> SEGMENT_SHIFT];
    int first = (block & (SEGMENT_BLOCKS - 1)) * BLOCK_WORDS;
    long state = fingerprint;
    for (int i = 0; i < probes; i++) {
      state = state * MULTIPLIER + 1;
      set(words, first + (int) (state >>> 61), 1L << (state >>> 55));
    }
  }

  /** Adds a key that may be there already, and counts it if it was not. */
  void addWritten(long fingerprint) {
    if (!mightContain(fingerprint)) {
      add(fingerprint);
      added.increment();
    }
  }

  /** How many keys {@link #addWritten} found to be new. */
  long added() {
    return added.sum();
  }

  int segments() {
    return segments.length;
  }

  int wordsIn(int segment) {
    return segments[segment].length;
  }

  void copySegment(int segment, LongBuffer out) {
    out.put(segments[segment]);
  }

  void mergeSegment(int segment, LongBuffer in) {
    for (int i = 0; i < segments[segment].length; i++) {
      set(segments[segment], i, in.get());
    }
  }

  /** The share of set bits in the first segment. Keys spread evenly, so it is representative. */
  double fill() {
    long set = Arrays.stream(segments[0]).map(Long::bitCount).sum();
    return (double) set / segments[0].length / Long.SIZE;
  }

  private static void set(long[] words, int index, long bits) {
    if ((~(long) WORD.getVolatile(words, index) & bits) != 0) {
      WORD.getAndBitwiseOr(words, index, bits);
    }
  }
}
