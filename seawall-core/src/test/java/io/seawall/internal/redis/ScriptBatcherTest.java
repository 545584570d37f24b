package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptBatcherTest {
  private static final Script PUT = Script.forManyKeys(ScriptBatcherTest.class);
  private static final Script DROP = Script.forManyKeys(ScriptBatcherTest.class);

  private final List<List<RedisOp.Eval>> sent = new ArrayList<>();
  private final ScriptBatcher groups = new ScriptBatcher(sent::add);

  @Test
  void aRunOvertakesOthersButNoneWithItsKey() {
    RedisOp.Eval putA = add(PUT, "a", 0);
    RedisOp.Eval dropB = add(DROP, "b", 0);
    RedisOp.Eval putC = add(PUT, "c", 0);
    RedisOp.Eval putB = add(PUT, "b", 0);
    groups.flush();

    assertThat(sent).containsExactly(List.of(putA, putC), List.of(dropB), List.of(putB));
  }

  @Test
  void aGroupEndsAtSixtyFourKeysOrOnceItHasAQuarterOfAMegabyte() {
    for (int key = 0; key < 70; key++) {
      add(DROP, "small" + key, 10);
    }
    for (int key = 0; key < 7; key++) {
      add(PUT, "large" + key, 100_000);
    }
    groups.flush();

    assertThat(sent).extracting(List::size).containsExactly(64, 6, 3, 3, 1);
  }

  private RedisOp.Eval add(Script script, String key, int bytes) {
    RedisOp.Eval run =
        new RedisOp.Eval(script, key.getBytes(UTF_8), new Object[] {new byte[bytes]});
    groups.add(run);
    return run;
  }
}
