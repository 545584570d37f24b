package io.seawall.test.spring;

import io.seawall.test.TestSeawall;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestExecutionListener;

/** Resets the node before each test, and before its {@code @BeforeEach} methods. */
final class ResetListener implements TestExecutionListener {
  @Override
  public void beforeTestMethod(TestContext test) {
    test.getApplicationContext().getBean(TestSeawall.class).reset();
  }
}
