package io.seawall.internal.codec;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Copies values in which no mutable object is reached twice, as most are. It need not remember what
 * it has met, so it has no state, and all threads use it at once without borrowing from the pool.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
final class TreeCopier extends Graph {
  private static final List<TreeCopier> KINDS =
      List.of(
          new TreeCopier(false, false),
          new TreeCopier(false, true),
          new TreeCopier(true, false),
          new TreeCopier(true, true));

  private final ConcurrentHashMap<Class<?>, Registration> forms = new ConcurrentHashMap<>();
  private final boolean withTransient;
  private final boolean flatLists;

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
  void noteListWithDepth() {}

  @Override
  boolean copiesTransient() {
    return withTransient;
  }

  @Override
  public Registration getRegistration(Class type) {
    Registration form = forms.get(type);
    return form != null ? form : learn(type);
  }

  @Override
  public <T> @Nullable T copy(@Nullable T original) {
    if (original == null || original instanceof String) {
      return original;
    }
    Serializer<T> serializer = getRegistration(original.getClass()).getSerializer();
    return serializer.isImmutable() ? original : serializer.copy(this, original);
  }

  @Override
  public void reference(Object object) {}

  private synchronized Registration learn(Class<?> type) {
    Registration form = super.getRegistration(type);
    forms.put(type, form);
    return form;
  }
}
