package io.seawall.internal.source;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts what loaders throw. Frameworks wrap their causes, so the whole chain is looked at. */
public final class FailureClassifier {
  private static final int DEEPEST_CAUSE = 32;

  /** Connection trouble, exhausted resources, a cancelled statement or a shutdown, a timeout. */
  private static final Pattern SQL_STATES = Pattern.compile("08...|53...|57...|HYT0.");

  /** Known by name, because the library depends on none of these frameworks. */
  private static final Set<String> FRAMEWORK_TYPES =
      Set.of(
          "org.springframework.dao.DataAccessResourceFailureException",
          "org.springframework.dao.QueryTimeoutException",
          "org.springframework.dao.RecoverableDataAccessException",
          "org.springframework.dao.TransientDataAccessResourceException",
          "org.springframework.jdbc.CannotGetJdbcConnectionException",
          "org.springframework.transaction.CannotCreateTransactionException",
          "org.springframework.transaction.TransactionTimedOutException",
          "jakarta.persistence.QueryTimeoutException");

  private FailureClassifier() {}

  /** The default for {@link SourceLimits#infrastructure}. */
  public static boolean isInfrastructure(Throwable failure) {
    return anyCause(
        failure,
        cause ->
            cause instanceof IOException
                || cause instanceof TimeoutException
                || (cause instanceof SQLException sql && isInfrastructureSql(sql))
                || FRAMEWORK_TYPES.contains(cause.getClass().getName()));
  }

  /** Whether the load ended because its own caller gave up, which says nothing of the source. */
  public static boolean isCancellation(Throwable failure) {
    return anyCause(
        failure,
        cause ->
            cause instanceof InterruptedException
                || cause instanceof CancellationException
                || cause instanceof ClosedByInterruptException);
  }

  public static boolean anyCause(Throwable failure, Predicate<Throwable> test) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .anyMatch(test);
  }

  private static boolean isInfrastructureSql(SQLException failure) {
    return failure instanceof SQLTransientException
        || failure instanceof SQLRecoverableException
        || failure instanceof SQLNonTransientConnectionException
        || SQL_STATES.matcher(String.valueOf(failure.getSQLState())).matches();
  }
}
