package io.seawall.internal.source;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Knows the exceptions of clients and frameworks by name, since Seawall depends on none. */
final class LibraryFailures {
  /**
   * Connection trouble, exhausted resources, a lock that was not to be had in time, a cancelled
   * statement or a shutdown, a timeout.
   */
  private static final Pattern SQL_STATES = Pattern.compile("08...|53...|55P03|57...|HYT0.");

  private static final Set<String> FAILING =
      Set.of(
          "com.alibaba.druid.pool.DataSourceNotAvailableException",
          "com.alibaba.druid.pool.GetConnectionTimeoutException",
          "com.mongodb.MongoExecutionTimeoutException",
          "com.mongodb.MongoSocketException",
          "com.mongodb.MongoTimeoutException",
          "io.netty.handler.timeout.TimeoutException",
          "io.r2dbc.spi.R2dbcTimeoutException",
          "io.r2dbc.spi.R2dbcTransientResourceException",
          "jakarta.persistence.QueryTimeoutException",
          "org.springframework.dao.DataAccessResourceFailureException",
          "org.springframework.dao.QueryTimeoutException",
          "org.springframework.dao.RecoverableDataAccessException",
          "org.springframework.dao.TransientDataAccessResourceException",
          "org.springframework.jdbc.CannotGetJdbcConnectionException",
          "org.springframework.transaction.CannotCreateTransactionException",
          "org.springframework.transaction.TransactionTimedOutException",
          "reactor.netty.channel.AbortedException",
          "reactor.netty.internal.shaded.reactor.pool.PoolAcquirePendingLimitException");

  /** Not 500, which is as often a bug that one key brings out. */
  private static final Predicate<String> HTTP = Set.of("408", "429", "502", "503", "504")::contains;

  private static final Predicate<String> GRPC =
      Set.of("DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED", "UNAVAILABLE")::contains;

  private static final Map<String, Predicate<Throwable>> FAILING_BY_STATUS =
      Map.ofEntries(
          entry("feign.FeignException", status(HTTP, "status")),
          entry("io.grpc.StatusException", status(GRPC, "getStatus", "getCode")),
          entry("io.grpc.StatusRuntimeException", status(GRPC, "getStatus", "getCode")),
          entry(
              "io.r2dbc.spi.R2dbcNonTransientResourceException",
              status(LibraryFailures::isFailingR2dbcState, "getSqlState")),
          entry(
              "org.springframework.web.client.RestClientResponseException",
              status(HTTP, "getStatusCode", "value")),
          entry(
              "org.springframework.web.reactive.function.client.WebClientResponseException",
              status(HTTP, "getStatusCode", "value")));

  private LibraryFailures() {}

  /** Whether this one exception, whatever its causes, says that the source is failing. */
  static boolean isFailing(Throwable failure) {
    return anyTypeName(
        failure,
        name ->
            FAILING.contains(name)
                || FAILING_BY_STATUS.getOrDefault(name, other -> false).test(failure));
  }

  static boolean isFailingHttpStatus(String status) {
    return HTTP.test(status);
  }

  /** R2DBC drivers report every error that they have no class for as one of resources. */
  private static boolean isFailingR2dbcState(String state) {
    return state.equals("null") || isFailingSqlState(state);
  }

  /** Tests the names of an exception's class and superclasses. */
  static boolean anyTypeName(Throwable failure, Predicate<String> test) {
    for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
      if (test.test(type.getName())) {
        return true;
      }
    }
    return false;
  }

  /** Tests the text of what a chain of getters returns. One that cannot be called says no. */
  private static Predicate<Throwable> status(Predicate<String> failing, String... getters) {
    return failure -> {
      try {
        Object value = failure;
        for (String getter : getters) {
          value = value == null ? null : value.getClass().getMethod(getter).invoke(value);
        }
        return failing.test(String.valueOf(value));
      } catch (ReflectiveOperationException e) {
        return false;
      }
    };
  }

  static boolean isFailingSqlState(String state) {
    return SQL_STATES.matcher(state).matches();
  }
}
