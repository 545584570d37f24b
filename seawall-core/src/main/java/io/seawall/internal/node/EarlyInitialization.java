package io.seawall.internal.node;

import io.seawall.internal.monitor.Alerts;
import io.seawall.internal.monitor.Report;
import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.store.NoStore;
import java.util.List;
import java.util.Locale;
import org.slf4j.event.Level;
import org.slf4j.helpers.FormattingTuple;

/**
 * Initializes at start-up the classes that a failure or a background task would use first. The heap
 * may be full by then, and a class whose initializer fails stays broken for the whole JVM. An
 * alert's text could so break {@link String#format} for the application.
 */
final class EarlyInitialization {
  private static final List<Class<?>> CLASSES =
      List.of(Alerts.class, Report.class, NoStore.class, Level.class, FormattingTuple.class);

  private EarlyInitialization() {}

  static void run() {
    String numbers = String.format(Locale.ROOT, "%d %.1f", 1, 0.5);
    FailureClassifier.isInfrastructure(new IllegalStateException(numbers));
    CLASSES.forEach(
        type -> List.of(type.getNestMembers()).forEach(EarlyInitialization::initialize));
  }

  private static void initialize(Class<?> type) {
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
