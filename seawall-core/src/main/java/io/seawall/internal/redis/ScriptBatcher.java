package io.seawall.internal.redis;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Sorts runs into groups that one command can carry. Runs may overtake each other, but never two
 * that have the same key.
 */
final class ScriptBatcher {
  // These keep one script from holding up the server for more than about a millisecond.
  private static final int KEYS_PER_GROUP = 64;
  private static final int BYTES_PER_GROUP = 256 * 1024;

  private final Consumer<List<RedisOp.Eval>> send;
  private final Map<Script, List<RedisOp.Eval>> runsByScript = new LinkedHashMap<>();
  private final Map<ByteBuffer, Script> scriptByKey = new HashMap<>();

  ScriptBatcher(Consumer<List<RedisOp.Eval>> send) {
    this.send = send;
  }

  void add(RedisOp.Eval run) {
    ByteBuffer key = ByteBuffer.wrap(run.key);
    if (!run.script.equals(scriptByKey.getOrDefault(key, run.script))) {
      flush();
    }
    scriptByKey.put(key, run.script);
    runsByScript.computeIfAbsent(run.script, script -> new ArrayList<>()).add(run);
  }

  /** The run is a group by itself, and follows all that came before. */
  void addAlone(RedisOp.Eval run) {
    flush();
    send.accept(List.of(run));
  }

  void flush() {
    runsByScript.values().forEach(this::sendInGroups);
    runsByScript.clear();
    scriptByKey.clear();
  }

  private void sendInGroups(List<RedisOp.Eval> runs) {
    int from = 0;
    long bytes = 0;
    for (int to = 1; to <= runs.size(); to++) {
      bytes += runs.get(to - 1).bytes();
      if (to == runs.size() || to - from == KEYS_PER_GROUP || bytes >= BYTES_PER_GROUP) {
        send.accept(runs.subList(from, to));
        from = to;
        bytes = 0;
      }
    }
  }
}
