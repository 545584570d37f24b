package io.seawall.internal.redis;

import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A snapshot of the layout together with the connections that exist. */
final class Routes {
  static final Routes NONE = new Routes(new SlotMap(List.of(), false), Map.of());

  final SlotMap layout;
  final Set<Address> primaries;
  final Map<Address, Server> servers;
  private final @Nullable Server[] owners;

  Routes(SlotMap layout, Map<Address, Server> servers) {
    this.layout = layout;
    this.primaries = Set.copyOf(layout.owners());
    this.servers = Map.copyOf(servers);
    owners = new Server[Math.max(1, layout.owners().size())];
    for (int slot = 0; slot < layout.owners().size(); slot++) {
      owners[slot] = servers.get(layout.owners().get(slot));
    }
  }

  /** The key's server, or null if there is no open connection to it. */
  @Nullable Server ownerOf(byte[] key) {
    Server owner = owners[owners.length == 1 ? 0 : SlotHash.getSlot(key)];
    return owner != null && owner.isOpen() ? owner : null;
  }

  boolean allConnected() {
    return !primaries.isEmpty() && servers.size() == primaries.size();
  }
}
