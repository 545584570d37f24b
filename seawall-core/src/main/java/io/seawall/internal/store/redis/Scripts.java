package io.seawall.internal.store.redis;

import io.seawall.internal.redis.Script;

/** Loads this package's Lua scripts together with the definitions that they share. */
final class Scripts {
  private Scripts() {}

  static Script forEntries(String file) {
    return Script.forManyKeys(Scripts.class, "entry.lua", file);
  }

  static Script forLog(String file) {
    return new Script(Scripts.class, "log.lua", file);
  }
}
