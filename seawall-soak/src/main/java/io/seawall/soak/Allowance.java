package io.seawall.soak;

/** The reasons for which a read may be older than a write whose time is up. */
enum Allowance {
  WRITER_CUT_OFF("writer cut off"),
  READER_CUT_OFF("reader cut off"),
  FAILOVER("failover being made up for"),
  WRITER_LOST("writer cut off, then killed"),
  HEAP_FULL("writer's heap full"),
  UNDATED_PUT("racing undated put");

  final String label;

  Allowance(String label) {
    this.label = label;
  }
}
