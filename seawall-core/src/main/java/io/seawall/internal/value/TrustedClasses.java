package io.seawall.internal.value;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The classes that one node has met in values of its own. The application has instances of them
 * already, so Redis may name them too.
 */
public final class TrustedClasses {
  private static final Logger LOG = LoggerFactory.getLogger(TrustedClasses.class);

  /** Redis chooses the names, so their number is limited. */
  private static final int MAX_WARNINGS = 100;

  private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();
  private final int maxWarnings;
  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();
  private final @Nullable ClassLoader nodeLoader = Thread.currentThread().getContextClassLoader();

  public TrustedClasses() {
    this(MAX_WARNINGS);
  }

  private TrustedClasses(int maxWarnings) {
    this.maxWarnings = maxWarnings;
  }

  /** For Seawall's own data, to which no setting can add classes. */
  static TrustedClasses withoutWarnings() {
    return new TrustedClasses(0);
  }

  /** Says once for each class that entries with it are misses. */
  void warnOfRefusal(Class<?> type) {
    if (warnedOf.size() < maxWarnings && warnedOf.add(type.getName())) {
      LOG.warn(
          "Entries that hold a {} are misses on this node until it has stored one itself. If it"
              + " only reads them, add the class or its package to the cache's allowTypes, which in"
              + " Spring is seawall.defaults.allow-types.",
          type.getTypeName());
    }
  }

  void add(Class<?> type) {
    byName.put(type.getName(), type);
  }

  @Nullable Class<?> find(String name) {
    return byName.get(name);
  }

  /** The context class loader of the thread that built the node. */
  @Nullable ClassLoader nodeLoader() {
    return nodeLoader;
  }
}
