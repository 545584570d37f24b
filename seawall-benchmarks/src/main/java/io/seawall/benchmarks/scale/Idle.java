package io.seawall.benchmarks.scale;

import static io.seawall.benchmarks.report.Markdown.number;

/** What a node that nobody reads from asks of Redis, with few caches and with many. */
final class Idle {
  private Idle() {}

  static Section section(Effort effort) throws InterruptedException {
    Section table =
        new Section(
            "An idle node's load on Redis, each second",
            "Caches",
            "Scripts",
            "Commands, also inside scripts",
            "Bytes",
            "Redis CPU, ms");
    RedisLoad bare;
    try (Nodes none = new Nodes()) {
      bare = watch(none, effort);
    }
    for (int caches : new int[] {1, 1_000}) {
      try (Nodes nodes = new Nodes()) {
        ManyCaches.build(nodes.start(), caches).forEach(cache -> cache.get("key"));
        RedisLoad load = watch(nodes, effort).less(bare);
        table.row(
            number(caches),
            number(load.scripts()),
            number(load.commands()),
            number(load.bytes()),
            number(load.cpuMillis()));
      }
    }
    return table;
  }

  private static RedisLoad watch(Nodes nodes, Effort effort) throws InterruptedException {
    Thread.sleep(effort.window().toMillis() / 5);
    RedisLoad before = RedisLoad.totals(nodes);
    Thread.sleep(effort.window().toMillis());
    return RedisLoad.totals(nodes).less(before).eachSecond();
  }
}
