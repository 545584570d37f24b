package io.seawall.internal.redis;

import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A snapshot of the slot map together with the connections that exist. */
final class Routes {
  static final Routes NONE = new Routes(new SlotMap(List.of(), false, false, Map.of()), Map.of());

  final SlotMap slotMap;
  final Set<Address> primaries;
  final Map<Address, Server> servers;
  private final @Nullable Server[] owners;

  Routes(SlotMap slotMap, Map<Address, Server> servers) {
    this.slotMap = slotMap;
    this.primaries = Set.copyOf(slotMap.owners());
    this.servers = Map.copyOf(servers);
    owners = new Server[Math.max(1, slotMap.owners().size())];
    for (int slot = 0; slot < slotMap.owners().size(); slot++) {
      owners[slot] = servers.get(slotMap.owners().get(slot));
    }
  }

  /** The key's server, or null if there is no open connection to it. */
  @Nullable Server ownerOf(byte[] key) {
    Server owner = owners[owners.length == 1 ? 0 : SlotHash.getSlot(key)];
    return owner != null && owner.isOpen() ? owner : null;
  }

  /** The server that a redirection names. */
  @Nullable Server named(String hostAndPort) {
    Address alias = slotMap.aliases().get(hostAndPort);
    return servers.values().stream()
        .filter(server -> server.address.equals(alias) || server.toString().equals(hostAndPort))
        .findFirst()
        .orElse(null);
  }

  boolean allConnected() {
    return !primaries.isEmpty() && servers.size() == primaries.size();
  }
}
