package io.seawall.spring;

import io.seawall.SeawallBuilder;

/** A bean that changes the node's settings, after the properties have been applied. */
@FunctionalInterface
public interface SeawallCustomizer {
  /** Changes the settings. */
  void customize(SeawallBuilder seawall);
}
