package io.seawall.internal.key;

import java.io.File;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's classes that are not a {@link KeyScalar}, and whose methods expose all of their
 * content.
 */
final class JdkKeys {
  /** The text of these is fixed by their specification. */
  private static final List<Class<?>> PRINTED =
      List.of(
          Locale.class,
          Currency.class,
          URI.class,
          URL.class,
          File.class,
          Charset.class,
          BitSet.class,
          CharSequence.class,
          StringJoiner.class,
          AtomicBoolean.class,
          AtomicInteger.class,
          AtomicLong.class,
          OptionalInt.class,
          OptionalLong.class,
          java.time.chrono.ChronoLocalDate.class);

  private JdkKeys() {}

  /** Null for any other class. */
  static @Nullable KeyParts partsOf(Object key) {
    if (key instanceof Optional<?> optional) {
      return KeyParts.of("optional", optional.orElse(null));
    } else if (key instanceof Class<?> type) {
      return KeyParts.of("class", type.getName());
    } else if (key instanceof Method method) {
      return KeyParts.of(
          "method", method.getDeclaringClass(), method.getName(), method.getParameterTypes());
    } else if (key instanceof Path path) {
      return KeyParts.of("path", path.toString(), path.toUri().getScheme());
    } else if (key instanceof InetAddress address) {
      return KeyParts.of("address", address.getHostAddress());
    } else if (key instanceof Pattern pattern) {
      return KeyParts.of("pattern", pattern.pattern(), pattern.flags());
    } else if (key instanceof TimeZone zone) {
      return KeyParts.of("timezone", zone.getID(), zone.getRawOffset());
    } else if (key instanceof Calendar calendar) {
      return KeyParts.of(
          calendar.getCalendarType(),
          calendar.getTimeInMillis(),
          calendar.getTimeZone(),
          calendar.getFirstDayOfWeek(),
          calendar.getMinimalDaysInFirstWeek());
    } else if (key instanceof Collection<?> items) {
      return KeyParts.of("collection", items.toArray());
    }
    return PRINTED.stream()
        .filter(type -> type.isInstance(key))
        .findFirst()
        .map(type -> KeyParts.of(type.getName(), key.toString()))
        .orElse(null);
  }
}
