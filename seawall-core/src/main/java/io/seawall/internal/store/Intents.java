package io.seawall.internal.store;

import io.seawall.internal.entry.WriteTarget;
import io.seawall.spi.WriteIntent;
import java.util.List;

/** Where a node records its write intents. */
@FunctionalInterface
public interface Intents {
  /** Without a shared store, the entries die with the writer. */
  Intents NONE = writes -> WriteIntent.NONE;

  WriteIntent begin(List<WriteTarget> writes);

  /**
   * A write was refused or cut short, perhaps after its change. The intents that are open now will
   * lapse instead of ending, so that they are carried out.
   */
  default void onLostWrite() {}
}
