package io.seawall.soak;

import io.seawall.lab.RedisServer;
import java.util.List;

/** A running topology. */
interface Site extends AutoCloseable {
  /** Where the node in this place of the fleet finds Redis. */
  List<String> uris(int place);

  List<RedisServer> primaries();

  /** The faults that are particular to this topology. */
  List<Fault> faults();

  @Override
  void close();
}
