package io.seawall.spring.differential;

import java.util.function.Supplier;
import org.springframework.context.ApplicationContext;

/** A call of a cached method, whose body returns what the source gives. */
interface Reader {
  Object find(ApplicationContext node, Object key, Supplier<?> source);

  /** What the cache holds, or else the given text, which it holds from then on. */
  default Object findOr(ApplicationContext node, Object key, String loaded) {
    return find(node, key, () -> loaded);
  }
}
