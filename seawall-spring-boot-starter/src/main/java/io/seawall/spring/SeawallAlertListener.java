package io.seawall.spring;

import io.seawall.monitor.Alert;

/** A bean that receives alerts. While Redis is up, one node's beans receive each for the fleet. */
@FunctionalInterface
public interface SeawallAlertListener {
  /** Called when an alert fires and when it resolves, in order, on a thread of Seawall's. */
  void onAlert(Alert alert);
}
