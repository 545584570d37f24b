package io.seawall.internal.filter;

/**
 * The size of a blocked Bloom filter, in which all probes for a key fall into one block of 512
 * bits. That costs one cache miss in place of seven, and a few percent more bits than the classic
 * filter.
 *
 * <p>With n keys, m bits and k probes, blocks fill unevenly, and the false-positive rate is the sum
 * over j of {@code Poisson(j; 512 n/m) * (1 - (1 - 1/512)^(j k))^k}.
 */
record FilterSize(long blocks, int probes) {
  static final int BLOCK_BITS = 512;
  static final int MAX_PROBES = 20;

  private static final double BITS_PER_KEY_STEP = 0.02;

  /** The smallest filter that holds this many keys at this rate of false positives. */
  static FilterSize of(long keys, double rate) {
    double classic = -Math.log(rate) / (Math.log(2) * Math.log(2));
    int maxProbes = Math.min(MAX_PROBES, (int) Math.ceil(classic * Math.log(2)));
    for (double bitsPerKey = classic; ; bitsPerKey += BITS_PER_KEY_STEP) {
      for (int probes = Math.max(1, maxProbes - 4); probes <= maxProbes; probes++) {
        if (rate(BLOCK_BITS / bitsPerKey, probes) <= rate) {
          return new FilterSize((long) Math.ceil(keys * bitsPerKey / BLOCK_BITS), probes);
        }
      }
    }
  }

  long bits() {
    return blocks * BLOCK_BITS;
  }

  boolean fitsInMemory() {
    return blocks
        <= Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2 / (BLOCK_BITS / 8));
  }

  /** Scales 32 bits of a hash to a block. Both factors are below 2^32, and one below 2^31. */
  int blockOf(long hash) {
    return (int) (((hash >>> 32) * blocks) >>> 32);
  }

  double rateWith(long keys) {
    return rate((double) keys / blocks, probes);
  }

  /** The classic rate of one block, averaged over the Poisson distribution of keys to blocks. */
  private static double rate(double keysPerBlock, int probes) {
    if (keysPerBlock > BLOCK_BITS) {
      return rateOfBlock(keysPerBlock, probes);
    }
    double rate = 0;
    double likelihood = Math.exp(-keysPerBlock);
    for (int keys = 0; keys < 2 * keysPerBlock + 30; keys++) {
      rate += likelihood * rateOfBlock(keys, probes);
      likelihood *= keysPerBlock / (keys + 1);
    }
    return rate;
  }

  private static double rateOfBlock(double keys, int probes) {
    return Math.pow(1 - Math.pow(1 - 1.0 / BLOCK_BITS, keys * probes), probes);
  }
}
