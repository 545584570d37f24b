package io.seawall.internal.key;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Names a key that has {@code toString} and no {@code equals}. RedisCacheManager goes by its text,
 * and Caffeine keeps all instances apart. So reads share an entry only if both the text and the
 * fields agree, and a write reaches every key with the same text.
 *
 * <p>Released nodes name such a key by its fields alone. The text is therefore added only where the
 * fields do not determine it: where it differs on a thread that has no thread-local values.
 */
final class TextKeys {
  private static final int MAX_KEYS_PER_CLASS = 10_000;
  private static final int MAX_THREADS = 256;
  private static final int IDLE_SECONDS = 2;
  private static final int TIMEOUT_SECONDS = 1;

  /** No field can have this name. */
  private static final String TEXT_PART = "toString()";

  private static final ExecutorService CLEAN_THREADS =
      new ThreadPoolExecutor(
          0,
          MAX_THREADS,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          TextKeys::newCleanThread);

  /** What is known about a text, when it comes from a key with these parts. */
  private record Checked(KeyParts parts, boolean dependsOnThread) {}

  private final RecentKeys<Checked> checked = new RecentKeys<>(MAX_KEYS_PER_CLASS);
  private final EqualKeys equalKeys;

  TextKeys(EqualKeys equalKeys) {
    this.equalKeys = equalKeys;
  }

  /** Null if it cannot be told what the text depends on. */
  @Nullable KeyParts partsOf(Object key) {
    Class<?> type = key.getClass();
    KeyCopier copier = KeyCopier.of(type);
    @Nullable Object[] values = copier.read(key);
    String text = key.toString();
    Predicate<Object> printsAlike = copy -> text.equals(copy.toString());
    for (int i = 0; i < values.length; i++) {
      if (copier.isTransient(i)) {
        copier.tryChange(key, values, i, copier.defaultOf(i), printsAlike);
      }
    }
    KeyParts parts = new KeyParts(type.getName(), copier.partsWith(values), true);
    Checked known = check(key, text, parts);
    if (known == null) {
      return null;
    }
    EqualKeys.First first =
        equalKeys.firstEqualTo(
            type,
            text,
            text.hashCode(),
            () -> new EqualKeys.First(parts, values, omitsAField(key, values, printsAlike)));
    List<@Nullable Object> named = new ArrayList<>(parts.parts());
    if (known.dependsOnThread()) {
      named.add(List.of(TEXT_PART, text));
    }
    return new KeyParts(
        parts.kind(), named, !first.loose() && equalKeys.isCanonical(type, first, parts));
  }

  private static boolean omitsAField(
      Object key, @Nullable Object[] values, Predicate<Object> printsAlike) {
    KeyCopier copier = KeyCopier.of(key.getClass());
    return IntStream.range(0, values.length)
        .anyMatch(i -> copier.passesWith(key, values, i, copier.defaultOf(i), printsAlike));
  }

  private @Nullable Checked check(Object key, String text, KeyParts parts) {
    ConcurrentMap<Object, Checked> table = checked.of(key.getClass());
    Checked known = table.get(text);
    if (known != null && equalKeys.haveSameEncoding(known.parts(), parts)) {
      return known;
    }
    try {
      Future<String> cleanText = CLEAN_THREADS.submit(key::toString);
      known = new Checked(parts, !text.equals(cleanText.get(TIMEOUT_SECONDS, TimeUnit.SECONDS)));
    } catch (ExecutionException needsTheCallersThread) {
      known = new Checked(parts, true);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    } catch (TimeoutException | RejectedExecutionException blocked) {
      return null;
    }
    table.put(text, known);
    return known;
  }

  private static Thread newCleanThread(Runnable task) {
    Thread thread = new Thread(null, task, "seawall-key-text", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(TextKeys.class.getClassLoader());
    return thread;
  }
}
