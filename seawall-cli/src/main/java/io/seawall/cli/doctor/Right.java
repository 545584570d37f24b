package io.seawall.cli.doctor;

import java.util.List;
import java.util.stream.Stream;

/**
 * A command that Seawall's user needs. A test holds this list to the ACL in docs/redis.md.
 *
 * @param name as an ACL spells it
 * @param arguments of a well-formed call, with KEY for a key or channel of the namespace
 */
record Right(String name, String arguments, Need need) {
  /** When the command is needed. */
  enum Need {
    ALWAYS,
    FOR_A_DATABASE,
    FOR_A_CLIENT_NAME,
    ON_CLUSTER,
    /** Without it, nodes poll more often. */
    FOR_WAKING,
    /** Without it, a failover looks like a restart. */
    FOR_FAILOVERS,
    /** Without it, a write that the network has held up for long is not known to be late. */
    FOR_THE_TIME,
    /** Without it, large values pass through Lua. */
    FOR_LARGE_VALUES
  }

  static final List<Right> ALL =
      List.of(
          new Right("select", "0", Need.FOR_A_DATABASE),
          new Right("client|setname", "name", Need.FOR_A_CLIENT_NAME),
          new Right("cluster|nodes", "", Need.ON_CLUSTER),
          new Right("asking", "", Need.ON_CLUSTER),
          new Right("subscribe", "KEY", Need.FOR_WAKING),
          new Right("publish", "KEY 0", Need.FOR_WAKING),
          new Right("info", "", Need.FOR_FAILOVERS),
          always("ping", ""),
          always("mget", "KEY"),
          always("eval", "script 0"),
          always("evalsha", "digest 0"),
          new Right("time", "", Need.FOR_THE_TIME),
          always("del", "KEY"),
          always("pexpire", "KEY 0"),
          always("pttl", "KEY"),
          always("get", "KEY"),
          always("set", "KEY 0"),
          always("getrange", "KEY 0 0"),
          always("setrange", "KEY 0 0"),
          always("strlen", "KEY"),
          new Right("rename", "KEY KEY", Need.FOR_LARGE_VALUES),
          always("hget", "KEY 0"),
          always("hmget", "KEY 0"),
          always("hset", "KEY 0 0"),
          always("hmset", "KEY 0 0"),
          always("hdel", "KEY 0"),
          always("hstrlen", "KEY 0"),
          always("zadd", "KEY 0 0"),
          always("zcard", "KEY"),
          always("zcount", "KEY 0 0"),
          always("zrem", "KEY 0"),
          always("zscore", "KEY 0"),
          always("zrange", "KEY 0 0"),
          always("zrangebyscore", "KEY 0 0"),
          always("zremrangebyscore", "KEY 0 0"),
          always("zremrangebyrank", "KEY 0 0"));

  /** A call for Redis to judge. It is never run. */
  List<String> call(String key) {
    return Stream.of((name + " " + arguments).split("[| ]"))
        .map(word -> word.equals("KEY") ? key : word)
        .toList();
  }

  private static Right always(String name, String arguments) {
    return new Right(name, arguments, Need.ALWAYS);
  }
}
