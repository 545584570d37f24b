package io.seawall.internal.value;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies values in which no mutable object is reached twice, as most are. It need not remember what
 * it has visited, so it has no state, and all threads use it at once without borrowing from the
 * pool.
 *
 * <p>Measured with two cores, it gains 95% on the local hit of a mutable bean, and 70% beside a
 * busy process.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
final class TreeCopier extends SafeKryo {
  private static final List<TreeCopier> KINDS =
      List.of(
          new TreeCopier(false, false),
          new TreeCopier(false, true),
          new TreeCopier(true, false),
          new TreeCopier(true, true));

  private final boolean withTransient;
  private final boolean flatLists;

  /** The commonest part of a value skips the lookup. */
  private final ArrayListSerializer lists = new ArrayListSerializer();

  /** Replaced as a whole when a class is added, because that is seldom and a lookup is hot. */
  private volatile IdentityHashMap<Class<?>, Serializer> serializers = new IdentityHashMap<>();

  private final Map<Class<?>, UnaryOperator> copiers = new ConcurrentHashMap<>();

  private TreeCopier(boolean withTransient, boolean flatLists) {
    this.withTransient = withTransient;
    this.flatLists = flatLists;
  }

  static TreeCopier of(boolean withTransient, boolean flatLists) {
    return KINDS.get((withTransient ? 2 : 0) + (flatLists ? 1 : 0));
  }

  @Override
  boolean knowsListsAreFlat() {
    return flatLists;
  }

  @Override
  void markListsNotFlat() {}

  @Override
  boolean repeatsACopy() {
    return true;
  }

  @Override
  boolean copiesTransient() {
    return withTransient;
  }

  /**
   * Copies values of exactly this class. All of them share it, so it is in the processor's cache.
   */
  <T> UnaryOperator<T> copierOf(Class<?> type) {
    return copiers.computeIfAbsent(
        type,
        root -> {
          Serializer serializer = serializerOf(root);
          return value -> serializer.copy(this, value);
        });
  }

  @Override
  public synchronized Registration getRegistration(Class type) {
    return super.getRegistration(type);
  }

  @Override
  public <T> @Nullable T copy(@Nullable T original) {
    if (original == null || original instanceof String) {
      return original;
    }
    if (original.getClass() == ArrayList.class) {
      return (T) lists.copy(this, original);
    }
    Serializer<T> serializer = serializerOf(original.getClass());
    return serializer.isImmutable() ? original : serializer.copy(this, original);
  }

  @Override
  public void reference(Object object) {}

  private Serializer serializerOf(Class<?> type) {
    Serializer known = serializers.get(type);
    return known != null ? known : addSerializer(type);
  }

  private synchronized Serializer addSerializer(Class<?> type) {
    Serializer serializer = getRegistration(type).getSerializer();
    var more = new IdentityHashMap<>(serializers);
    more.put(type, serializer);
    serializers = more;
    return serializer;
  }
}
