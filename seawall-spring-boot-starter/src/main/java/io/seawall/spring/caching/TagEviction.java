package io.seawall.spring.caching;

import static java.util.Objects.requireNonNullElse;

import io.seawall.Seawall;
import io.seawall.spi.TenantBinding;
import io.seawall.spring.support.Items;
import org.springframework.cache.support.NoOpCache;

/** Takes the key that Spring evicts as a list of tags. */
public final class TagEviction extends NoOpCache {
  private final Seawall seawall;
  private final TenantBinding tenant;
  private final Writes writes;

  /** It is for the calling thread's tenant. */
  public TagEviction(Seawall seawall, Writes writes) {
    super("tags");
    this.seawall = seawall;
    this.writes = writes;
    tenant = requireNonNullElse(seawall.bindTenant(), new TenantBinding(null));
  }

  @Override
  public void evict(Object tags) {
    writes.evict(evictionOf(tags), false);
  }

  public Eviction evictionOf(Object tags) {
    return new Eviction.OfTags(seawall, tenant, Items.texts(tags));
  }
}
