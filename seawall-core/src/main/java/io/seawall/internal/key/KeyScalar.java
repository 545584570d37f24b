package io.seawall.internal.key;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * How a key without parts is written: a tag for its type, then its text.
 *
 * @param text gives equal strings exactly for equal keys, on every JDK
 */
record KeyScalar(String tag, Function<Object, String> text) {
  /** By exact class, because a subclass may have more state or a different {@code equals}. */
  static final Map<Class<?>, KeyScalar> BY_CLASS =
      Map.ofEntries(
          printed(Long.class, ""),
          printed(String.class, "s:"),
          printed(Integer.class, "i:"),
          printed(Short.class, "short:"),
          printed(Byte.class, "byte:"),
          printed(Boolean.class, "bool:"),
          printed(Character.class, "char:"),
          printed(UUID.class, "uuid:"),
          // The decimal text of floating-point numbers changed in Java 19.
          of(Float.class, "float:", Float::toHexString),
          of(Double.class, "double:", Double::toHexString),
          of(BigInteger.class, "bigint:", n -> digits(n, n)),
          of(BigDecimal.class, "decimal:", n -> digits(n, n.unscaledValue())),
          printed(Instant.class, "instant:"),
          printed(LocalDate.class, "date:"),
          printed(LocalTime.class, "time:"),
          printed(LocalDateTime.class, "datetime:"),
          printed(OffsetTime.class, "offsettime:"),
          printed(OffsetDateTime.class, "offsetdatetime:"),
          printed(ZonedDateTime.class, "zoneddatetime:"),
          printed(Year.class, "year:"),
          printed(YearMonth.class, "yearmonth:"),
          printed(MonthDay.class, "monthday:"),
          printed(Duration.class, "duration:"),
          printed(Period.class, "period:"),
          printed(ZoneOffset.class, "zone:"),
          printed(ZoneId.of("UTC").getClass(), "zone:"),
          // These three equal each other when their milliseconds do.
          of(Date.class, "millis:", KeyScalar::millis),
          of(java.sql.Date.class, "millis:", KeyScalar::millis),
          of(Time.class, "millis:", KeyScalar::millis),
          of(Timestamp.class, "timestamp:", t -> t.toInstant().toString()));

  /** For JDK types whose {@code toString} is fixed by their specification. */
  private static Map.Entry<Class<?>, KeyScalar> printed(Class<?> type, String tag) {
    return Map.entry(type, new KeyScalar(tag, Object::toString));
  }

  private static <T> Map.Entry<Class<?>, KeyScalar> of(
      Class<T> type, String tag, Function<T, String> text) {
    return Map.entry(type, new KeyScalar(tag, key -> text.apply(type.cast(key))));
  }

  private static String digits(Number number, BigInteger magnitude) {
    // Printing a huge number takes long, so it is refused first. A digit holds under four bits.
    KeyText.checkSize(magnitude.bitLength() / 4, KeyText.DEFAULT_LIMIT);
    return number.toString();
  }

  @SuppressWarnings("JavaUtilDate")
  private static String millis(Date date) {
    return Long.toString(date.getTime());
  }
}
