package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import java.util.ArrayList;

/** Copies the commonest collection in one pass. Its stored form is that of any other. */
final class ArrayListSerializer extends ContainerSerializer {
  ArrayListSerializer() {
    super(list -> null, header -> new ArrayList<>());
  }

  @Override
  @SuppressWarnings({"unchecked", "NonApiType"})
  public Object copy(Kryo kryo, Object original) {
    var copy = (ArrayList<Object>) ((ArrayList<?>) original).clone();
    kryo.reference(copy);
    GraphKryo graph = (GraphKryo) kryo;
    if (graph.knowsListsAreFlat()) {
      return copy;
    }
    for (int i = 0; i < copy.size(); i++) {
      Object item = copy.get(i);
      Object itemCopy = kryo.copy(item);
      if (itemCopy != item) {
        copy.set(i, itemCopy);
        graph.markListsNotFlat();
      }
    }
    return copy;
  }
}
