package io.seawall.lab;

import org.jspecify.annotations.Nullable;

/** Holds back the messages that travel in one direction, on all of a proxy's connections. */
final class Gate {
  private @Nullable String trigger;
  private boolean holding;

  synchronized void holdFrom(String requestText) {
    trigger = requestText;
  }

  synchronized void release() {
    trigger = null;
    holding = false;
    notifyAll();
  }

  synchronized boolean isHolding() {
    return holding;
  }

  /** Returns when a message may go on. The request is that message, or the one it answers. */
  synchronized void pass(String request) throws InterruptedException {
    holding |= trigger != null && request.contains(trigger);
    while (holding) {
      wait();
    }
  }
}
