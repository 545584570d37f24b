package io.seawall.internal.key;

import static io.seawall.internal.key.KeyCopier.isEqual;
import static io.seawall.internal.key.KeyCopier.passes;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Types;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides whether a collection or map is identified by its items, or by other fields as well. */
final class ContainerKeys {
  /** RedisCacheManager names a collection by its items, but a map by its text. */
  private static final ClassValue<Boolean> MAY_HAVE_MORE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          boolean ownEquals = !Types.isJdk(Types.declarerOf(type, "equals", Object.class));
          boolean ownText = !Types.isJdk(Types.declarerOf(type, "toString"));
          return !ClassFields.of(type).all().isEmpty()
              && (ownEquals
                  || (Map.class.isAssignableFrom(type) && (ownText || !Types.hasOwnEquals(type))));
        }
      };

  private ContainerKeys() {}

  static boolean isContainer(@Nullable Object key) {
    return key instanceof Collection || key instanceof Map;
  }

  /** Whether the container has the name of a plain one with the same items. */
  static boolean isNamedByItems(Object container) {
    Class<?> type = container.getClass();
    if (Types.isJdk(type) || !MAY_HAVE_MORE.get(type)) {
      return true;
    }
    Object items = itemsOf(container);
    boolean strict = hasEqualsContract(container) && !passes(container::equals, items);
    return ClassFields.of(type).accessible()
        ? !hasSignificantField(container, items, strict)
        : !strict;
  }

  /** A plain collection or map with the same items. */
  static Object itemsOf(Object container) {
    if (container instanceof Map<?, ?> map) {
      return new LinkedHashMap<>(map);
    }
    Collection<?> items = (Collection<?>) container;
    return items instanceof Set ? new LinkedHashSet<>(items) : new ArrayList<>(items);
  }

  /** The entries in classes of the JDK, since any other class of entry is named by its fields. */
  static Set<?> entriesOf(Map<?, ?> map) {
    Set<? extends Map.Entry<?, ?>> entries = map.entrySet();
    if (Types.isJdk(entries.getClass())
        && (entries.isEmpty() || Types.isJdk(entries.iterator().next().getClass()))) {
      return entries;
    }
    Set<Object> plain = new LinkedHashSet<>();
    entries.forEach(entry -> plain.add(new AbstractMap.SimpleImmutableEntry<>(entry)));
    return plain;
  }

  /**
   * Tests copies of the key.
   *
   * @param strict whether the key is unequal to a plain container with its items
   */
  private static boolean hasSignificantField(Object key, Object items, boolean strict) {
    KeyCopier copier = KeyCopier.of(key.getClass());
    @Nullable Object[] values = copier.read(key);
    // A library's collection keeps its hash table in transient fields, which are slow to test.
    int[] candidates =
        IntStream.range(0, values.length)
            .filter(
                i ->
                    copier.inheritsContent
                        || ((strict || !copier.isTransient(i)) && !holds(values[i], items)))
            .toArray();
    if (candidates.length == 0) {
      return false;
    }
    Object same = copier.copy(key, values);
    boolean comparable = isEqual(key, same);
    if (same == null || (strict && comparable)) {
      return strict;
    }
    boolean map = key instanceof Map;
    Predicate<Object> differs =
        comparable ? copy -> !isEqual(key, copy) || (map && !printsAlike(key, copy)) : copy -> map;
    Predicate<Object> significant =
        copy -> items.equals(hasEqualsContract(key) ? copy : itemsOf(copy)) && differs.test(copy);
    return IntStream.of(candidates)
        .anyMatch(i -> copier.passesWith(key, values, i, copier.defaultOf(i), significant));
  }

  private static boolean printsAlike(Object key, Object copy) {
    return Types.isJdk(Types.declarerOf(key.getClass(), "toString"))
        || key.toString().equals(copy.toString());
  }

  private static boolean holds(@Nullable Object field, Object items) {
    return isContainer(field) && passes(it -> items.equals(itemsOf(it)), field);
  }

  private static boolean hasEqualsContract(Object container) {
    return container instanceof List || container instanceof Set || container instanceof Map;
  }
}
