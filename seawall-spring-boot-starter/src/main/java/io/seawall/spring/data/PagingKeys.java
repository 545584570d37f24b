package io.seawall.spring.data;

import io.seawall.spring.CompositeKey;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;

/** Reads Spring Data's paging types through their methods, since their fields vary by version. */
final class PagingKeys {
  private PagingKeys() {}

  /** Null for any other key, and for an application's own Pageable, which may hold more. */
  static @Nullable CompositeKey split(Object key) {
    if (!key.getClass().getPackageName().equals(Pageable.class.getPackageName())) {
      return null;
    } else if (key instanceof Pageable page) {
      return page.isPaged()
          ? composite("page", page.getOffset(), page.getPageSize(), page.getSort())
          : composite("unpaged", page.getSort());
    } else if (key instanceof Sort sort) {
      return composite("sort", sort.stream().map(PagingKeys::parts).toArray());
    }
    return null;
  }

  private static CompositeKey composite(String kind, Object... parts) {
    return new CompositeKey(kind, List.of(parts));
  }

  private static List<Object> parts(Sort.Order order) {
    return List.of(
        order.getProperty(),
        order.getDirection().name(),
        order.isIgnoreCase(),
        order.getNullHandling().name());
  }
}
