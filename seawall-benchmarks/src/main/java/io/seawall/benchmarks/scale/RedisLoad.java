package io.seawall.benchmarks.scale;

/**
 * Redis's totals at one moment, or their growth in a second.
 *
 * @param commands those that scripts run included
 * @param bytes received and sent
 */
record RedisLoad(double seconds, double scripts, double commands, double bytes, double cpuMillis) {
  static RedisLoad totals(Nodes nodes) {
    return new RedisLoad(
        System.nanoTime() / 1e9,
        nodes.redis.commandCounts().getOrDefault("evalsha", 0L).doubleValue(),
        (double) nodes.info("stats", "total_commands_processed"),
        (double) nodes.info("stats", "total_net_input_bytes")
            + (double) nodes.info("stats", "total_net_output_bytes"),
        nodes.redis.cpuMicros() / 1e3);
  }

  RedisLoad less(RedisLoad other) {
    return new RedisLoad(
        seconds - other.seconds,
        scripts - other.scripts,
        commands - other.commands,
        bytes - other.bytes,
        cpuMillis - other.cpuMillis);
  }

  RedisLoad eachSecond() {
    return new RedisLoad(
        1, scripts / seconds, commands / seconds, bytes / seconds, cpuMillis / seconds);
  }
}
