package io.seawall.testing;

import io.seawall.Transactions.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A read-write transaction of a fixed age, which the test takes through its steps. */
public final class ManualTransaction implements Transaction {
  private final List<Runnable> before = new ArrayList<>();
  private final List<Consumer<Boolean>> after = new ArrayList<>();
  private final Duration age;

  public ManualTransaction(Duration age) {
    this.age = age;
  }

  public void prepare() {
    before.forEach(Runnable::run);
  }

  public void complete(boolean committed) {
    after.forEach(action -> action.accept(committed));
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public Duration age() {
    return age;
  }

  @Override
  public void beforeCommit(Runnable action) {
    before.add(action);
  }

  @Override
  public void afterCompletion(Consumer<Boolean> action) {
    after.add(action);
  }
}
