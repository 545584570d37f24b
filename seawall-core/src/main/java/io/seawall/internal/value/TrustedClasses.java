package io.seawall.internal.value;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes that one node has met in values of its own. The application has instances of them
 * already, so Redis may name them too.
 */
public final class TrustedClasses {
  private final Map<String, Class<?>> byName = new ConcurrentHashMap<>();
  private final @Nullable ClassLoader nodeLoader = Thread.currentThread().getContextClassLoader();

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
