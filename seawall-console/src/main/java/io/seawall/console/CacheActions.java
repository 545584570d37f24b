package io.seawall.console;

import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.Seawall;
import io.seawall.console.Outcomes.Outcome;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.Monitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The actions on caches and their keys. */
record CacheActions(Seawall seawall, Monitor monitor, Outcomes outcomes) {
  private static final long REBUILD_WAIT_SECONDS = 5;

  /**
   * The result of a look in all caches.
   *
   * @param searched the caches of this node in which the text can be a key
   * @param found those of them that hold it
   */
  record Search(List<String> searched, List<KeyView> found, boolean redisUnreachable) {}

  Object look(Arguments given) {
    given.allowOnly("cache", "key");
    String key = given.text("key");
    return given.has("cache")
        ? KeyView.of(given.cache(), monitor.look(given.cache(), key))
        : search(key);
  }

  Outcome invalidate(Arguments given) {
    return given.has("tag") ? invalidateTag(given) : invalidateKey(given);
  }

  private Outcome invalidateTag(Arguments given) {
    given.allowOnly("tag");
    String tag = given.text("tag");
    if (tag.isEmpty()) {
      throw new Refused(400, "A tag must not be empty.");
    }
    boolean acknowledged = seawall.invalidateTag(tag);
    String note = "Invalidated a tag.";
    String message =
        "Invalidated the tag \"%s\" in every cache. Whether any entry had it is not known."
            .formatted(tag);
    return acknowledged ? outcomes.done(note, message, false) : outcomes.doneHere(note, message);
  }

  private Outcome invalidateKey(Arguments given) {
    given.allowOnly("cache", "key");
    String cache = given.cache();
    String key = given.text("key");
    KeyReport before = monitor.look(cache, key);
    monitor.invalidate(cache, key);
    return outcomes.done(
        "Invalidated a key of %s.".formatted(cache),
        "Invalidated \"%s\" in %s. %s".formatted(key, cache, whoHeld(before)),
        before.held() == null);
  }

  Outcome clear(Arguments given) {
    given.allowOnly("cache");
    GuardedCache<?, ?> cache = monitor.cache(given.cache());
    long entries = cache.stats().localEntries();
    boolean acknowledged = cache.clear();
    String done = "Cleared %s.".formatted(cache.name());
    String message = done + " Entries that this node held: " + entries + ".";
    return acknowledged ? outcomes.done(done, message, false) : outcomes.doneHere(done, message);
  }

  /** A scan can take minutes. One that outlasts the wait is listed again when it ends. */
  Outcome rebuildFilter(Arguments given) {
    given.allowOnly("cache");
    String cache = given.cache();
    CompletableFuture<Void> rebuild = monitor.cache(cache).rebuildFilter();
    monitor.note("Asked for a rebuild of the filter of %s.".formatted(cache));
    boolean ended =
        rebuild
            .handle(
                (result, failure) -> {
                  monitor.note(rebuildResult(cache, failure));
                  return true;
                })
            .copy()
            .completeOnTimeout(false, REBUILD_WAIT_SECONDS, TimeUnit.SECONDS)
            .join();
    if (!ended) {
      String pending = "The filter of %s is not rebuilt yet. Recent actions will say when it is.";
      return new Outcome(pending.formatted(cache), true);
    }
    String result = rebuild.handle((none, failure) -> rebuildResult(cache, failure)).join();
    if (rebuild.isCompletedExceptionally()) {
      throw new Refused(409, result);
    }
    return new Outcome(result, false);
  }

  Outcome bypass(Arguments given) {
    given.allowOnly("cache", "seconds");
    String cache = given.cache();
    Duration time = given.seconds();
    boolean wasBypassed =
        monitor.node().caches().stream()
            .anyMatch(report -> report.name().equals(cache) && !report.bypass().isZero());
    monitor.bypass(cache, time);
    if (time.isZero() && !wasBypassed) {
      return new Outcome("%s was not bypassed.".formatted(cache), true);
    }
    String done =
        time.isZero()
            ? "Ended the bypass of %s.".formatted(cache)
            : "Bypassed %s for %s.".formatted(cache, Words.of(time));
    return outcomes.done(done, done, false);
  }

  private Search search(String key) {
    List<String> searched = new ArrayList<>();
    List<KeyView> found = new ArrayList<>();
    boolean redisUnreachable = false;
    for (GuardedCache<?, ?> cache : monitor.caches()) {
      KeyReport report = lookIfKey(cache.name(), key);
      if (report != null) {
        searched.add(cache.name());
        redisUnreachable |= report.redisUnreachable();
        if (report.held() != null) {
          found.add(KeyView.of(cache.name(), report));
        }
      }
    }
    return new Search(searched, found, redisUnreachable);
  }

  private @Nullable KeyReport lookIfKey(String cache, String key) {
    try {
      return monitor.look(cache, key);
    } catch (IllegalArgumentException noKeyOfThisCache) {
      return null;
    }
  }

  private static String whoHeld(KeyReport report) {
    if (report.held() != null) {
      return report.held().origin() == Origin.LOCAL ? "This node held it." : "Redis held it.";
    }
    return report.redisUnreachable()
        ? "This node did not hold it, and Redis could not be asked."
        : "Neither this node nor Redis held it. "
            + (report.filtered()
                ? "The filter, which rejected it, now lets it through."
                : "Check how the key is written.");
  }

  /** Without the failure's message, which may quote the data. */
  private static String rebuildResult(String cache, @Nullable Throwable failure) {
    if (failure == null) {
      return "Rebuilt the filter of %s.".formatted(cache);
    }
    Throwable cause = failure.getCause();
    Throwable shown = failure instanceof CompletionException && cause != null ? cause : failure;
    return "The scan for the filter of %s failed with %s. The node's log has the cause."
        .formatted(cache, shown.getClass().getSimpleName());
  }
}
