package io.seawall.soak;

/** The reasons for which a read may be older than a write whose time is up. */
enum Allowance {
  WRITER_CUT_OFF("writer cut off or stalled"),
  READER_CUT_OFF("reader cut off or stalled"),
  FAILOVER("failover being made up for"),
  WRITER_KILLED("writer killed"),
  RACING_PUT("racing put");

  final String label;

  Allowance(String label) {
    this.label = label;
  }
}
