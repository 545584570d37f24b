package io.seawall;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Reads one key from a source whose client does not block. */
@FunctionalInterface
public interface AsyncLoader<K, V> {
  /** The load holds its permit and its lease until the stage ends. Null means "no such row". */
  CompletionStage<? extends @Nullable V> load(K key, LoadControl control) throws Throwable;
}
