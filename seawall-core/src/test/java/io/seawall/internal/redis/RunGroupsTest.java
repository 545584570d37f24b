package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunGroupsTest {
  private static final Script PUT = Script.forManyKeys(RunGroupsTest.class);
  private static final Script DROP = Script.forManyKeys(RunGroupsTest.class);

  private final List<List<Order.Run>> sent = new ArrayList<>();
  private final RunGroups groups = new RunGroups(sent::add);

  @Test
  void aRunOvertakesOthersButNoneWithItsKey() {
    Order.Run putA = add(PUT, "a", 0);
    Order.Run dropB = add(DROP, "b", 0);
    Order.Run putC = add(PUT, "c", 0);
    Order.Run putB = add(PUT, "b", 0);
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

  private Order.Run add(Script script, String key, int bytes) {
    Order.Run run = new Order.Run(script, key.getBytes(UTF_8), new Object[] {new byte[bytes]});
    groups.add(run);
    return run;
  }
}
