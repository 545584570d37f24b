package io.seawall.internal.redis;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Groups script calls so that one command carries each group. Calls may be reordered, but never two
 * that have the same key.
 */
final class ScriptBatcher {
  // These keep one script from blocking the server for more than about a millisecond.
  private static final int KEYS_PER_GROUP = 64;
  private static final int BYTES_PER_GROUP = 256 * 1024;

  private final Consumer<List<RedisOp.Eval>> send;
  private final Map<Script, List<RedisOp.Eval>> evalsByScript = new LinkedHashMap<>();
  private final Map<ByteBuffer, Script> scriptByKey = new HashMap<>();

  ScriptBatcher(Consumer<List<RedisOp.Eval>> send) {
    this.send = send;
  }

  void add(RedisOp.Eval eval) {
    ByteBuffer key = ByteBuffer.wrap(eval.key);
    if (!eval.script.equals(scriptByKey.getOrDefault(key, eval.script))) {
      flush();
    }
    scriptByKey.put(key, eval.script);
    evalsByScript.computeIfAbsent(eval.script, script -> new ArrayList<>()).add(eval);
  }

  /** Sends the call as a group by itself, after all earlier calls. */
  void addAlone(RedisOp.Eval eval) {
    flush();
    send.accept(List.of(eval));
  }

  void flush() {
    evalsByScript.values().forEach(this::sendInGroups);
    evalsByScript.clear();
    scriptByKey.clear();
  }

  private void sendInGroups(List<RedisOp.Eval> evals) {
    int from = 0;
    long bytes = 0;
    for (int to = 1; to <= evals.size(); to++) {
      bytes += evals.get(to - 1).bytes();
      if (to == evals.size() || to - from == KEYS_PER_GROUP || bytes >= BYTES_PER_GROUP) {
        send.accept(evals.subList(from, to));
        from = to;
        bytes = 0;
      }
    }
  }
}
