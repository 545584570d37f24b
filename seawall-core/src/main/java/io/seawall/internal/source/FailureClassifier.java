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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts what loaders throw. Frameworks wrap their causes, so the whole chain is looked at. */
public final class FailureClassifier {
  private static final int DEEPEST_CAUSE = 32;

  /**
   * MySQL's codes for too many connections, of all users and of one, and for a statement's timeout.
   * Their states say nothing by themselves, but keep other vendors' codes from matching.
   */
  private static final Set<String> MYSQL_ERRORS = Set.of("1040 HY000", "1203 42000", "3024 HY000");

  /** The I/O errors that concern one name or its data. All others count against the source. */
  private static final Set<String> DATA_ERRORS =
      Set.of(
          "com.fasterxml.jackson.core.JsonProcessingException",
          "com.google.gson.stream.MalformedJsonException",
          "com.google.protobuf.InvalidProtocolBufferException",
          "java.io.CharConversionException",
          "java.io.FileNotFoundException",
          "java.io.ObjectStreamException",
          "java.io.UTFDataFormatException",
          "java.io.UnsupportedEncodingException",
          "java.net.MalformedURLException",
          "java.nio.charset.CharacterCodingException",
          "java.nio.file.AccessDeniedException",
          "java.nio.file.NoSuchFileException",
          "java.nio.file.NotDirectoryException",
          "java.util.InvalidPropertiesFormatException",
          "java.util.zip.ZipException");

  /** {@code HttpURLConnection} gives the status only in its message. */
  private static final Pattern HTTP_CLIENT_ERROR =
      Pattern.compile("Server returned HTTP response code: (4\\d\\d) ");

  private FailureClassifier() {}

  /** The default for {@link SourceLimits#infrastructure}. */
  public static boolean isInfrastructure(Throwable failure) {
    return isFailingIo(failure)
        || anyCause(
            failure,
            cause ->
                cause instanceof TimeoutException
                    || (cause instanceof SQLException sql && isInfrastructureSql(sql))
                    || LibraryFailures.isFailing(cause));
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
    return causes(failure).anyMatch(test);
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
  }

  /**
   * The innermost I/O error decides. A parser may wrap a socket's timeout in its own exception, and
   * an application may wrap a parse error in a plain {@code IOException}.
   */
  private static boolean isFailingIo(Throwable failure) {
    return causes(failure)
        .filter(IOException.class::isInstance)
        .reduce((outer, inner) -> inner)
        .filter(io -> !concernsOneKey(io))
        .isPresent();
  }

  private static boolean concernsOneKey(Throwable io) {
    Matcher http = HTTP_CLIENT_ERROR.matcher(String.valueOf(io.getMessage()));
    return http.lookingAt()
        ? !LibraryFailures.isFailingHttpStatus(http.group(1))
        : LibraryFailures.anyTypeName(io, DATA_ERRORS::contains);
  }

  private static boolean isInfrastructureSql(SQLException failure) {
    return failure instanceof SQLTransientException
        || failure instanceof SQLRecoverableException
        || failure instanceof SQLNonTransientConnectionException
        || LibraryFailures.isFailingSqlState(String.valueOf(failure.getSQLState()))
        || MYSQL_ERRORS.contains(failure.getErrorCode() + " " + failure.getSQLState());
  }
}
