package io.seawall.fuzz;

import java.util.List;

/** A parser under test. */
public interface FuzzTarget {
  /** Intact inputs, from which the fuzzer sets out. */
  List<byte[]> seeds();

  /** Parses any bytes and uses the result. It throws only if the parser is at fault. */
  void check(byte[] bytes);
}
