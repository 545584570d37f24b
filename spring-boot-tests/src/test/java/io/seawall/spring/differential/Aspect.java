package io.seawall.spring.differential;

/** What a row is judged on. Seawall is held to each that any peer gets right. */
enum Aspect {
  STARTS("the application starts"),
  COMPLETES("the row runs to its end"),
  MISS("the miss is right"),
  HIT("the hit is right"),
  CACHED("the method is not run again"),
  APART("what differs has its own entry"),
  EVICTED("an eviction reaches the entry"),
  LIFETIME("the entry lives as long as it was set to"),
  NO_SIDE_EFFECT("start-up has no side effect"),
  HANDLER_ASKED("the error handler is asked"),
  SHARED("a second node gets the entry"),
  EVICTED_BY_OTHER_NODE("a second node's eviction reaches the entry"),
  UNCHANGED("a caller's change does not reach the cache");

  final String meaning;

  Aspect(String meaning) {
    this.meaning = meaning;
  }

  /** A cache in one process can be right without the others. */
  boolean isEssential() {
    return this != SHARED && this != EVICTED_BY_OTHER_NODE && this != UNCHANGED;
  }
}
