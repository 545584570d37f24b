package io.seawall.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.internal.coherence.Tags;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.monitor.StoredEntry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts a stored value of any schema into words. */
final class EntryDescriber {
  /** The built-in codec's bytes have control characters, and those of a JSON codec do not. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("[\\p{Cc}\\uFFFD&&[^\\t\\r\\n]]|^\\p{Cc}");

  private EntryDescriber() {}

  static StoredEntry describe(CacheKey key, StoredValue stored, boolean valid, long now) {
    Dependencies dependencies = stored.dependencies();
    List<String> targets =
        dependencies == null
            ? List.of()
            : dependencies.targets().stream()
                .map(WriteTarget::key)
                .filter(Objects::nonNull)
                .map(EntryDescriber::nameOf)
                .toList();
    Lifetime lifetime = stored.lifetime();
    ByteBuffer value = stored.absent() ? null : stored.unpack();
    return new StoredEntry(
        nameOf(key),
        valid,
        stored.absent(),
        value == null ? null : textOf(value),
        stored.bytes().remaining(),
        Duration.ofMillis(now - lifetime.storedAt()),
        Duration.ofMillis(lifetime.expiresAt() - now),
        Duration.ofMillis(lifetime.keepUntil() - now),
        targets.stream().map(Tags::tagOf).filter(Objects::nonNull).distinct().toList(),
        targets.stream().filter(name -> !Tags.isOwnName(name)).toList());
  }

  private static String nameOf(CacheKey key) {
    return new String(key.bytes(), UTF_8);
  }

  private static @Nullable String textOf(ByteBuffer bytes) {
    String text = UTF_8.decode(bytes.duplicate()).toString();
    if (!NOT_TEXT.matcher(text).find()) {
      return text;
    }
    try {
      Object value =
          new ValueSerializer<>(Object.class)
              .decode(bytes.array(), bytes.arrayOffset(), bytes.remaining());
      String inBrackets = Arrays.deepToString(new Object[] {value});
      return inBrackets.substring(1, inBrackets.length() - 1);
    } catch (CodecException | StackOverflowError notShowable) {
      return null;
    }
  }
}
