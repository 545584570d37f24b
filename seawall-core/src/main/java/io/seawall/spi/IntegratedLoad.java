package io.seawall.spi;

import io.seawall.LoadControl;
import java.util.Collection;

/** What every {@link LoadControl} offers to a framework besides. */
public interface IntegratedLoad extends LoadControl {
  /**
   * False after {@link #doNotStore()}, or once the loader has read a stale or uncommitted value.
   */
  boolean mayStore();

  /** Like {@link #doNotStore()}, for one key of a bulk load. */
  void doNotStore(Object key);

  /** Like {@link #tag(String)}, for one key of a bulk load. */
  void tag(Object key, Collection<String> tags);
}
