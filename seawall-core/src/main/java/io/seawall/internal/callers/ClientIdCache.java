package io.seawall.internal.callers;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;

/** Turns the text that names a caller into what the limits need, and caches recent results. */
final class ClientIdCache {
  private static final int CACHE_SIZE = 10_000;

  /**
   * One spelling of a caller.
   *
   * @param exact its name or its whole address
   * @param target what it counts as, which for IPv6 is a prefix
   * @param id the target's id
   * @param allowed whether the allow list holds it
   */
  record Caller(ClientId exact, ClientId target, Long id, boolean allowed) {}

  private final CallerRules rules;
  private final int[] allowedLengths;
  private final LoadingCache<String, Caller> recent;

  ClientIdCache(CallerRules rules) {
    this.rules = rules;
    allowedLengths = rules.allowed().stream().mapToInt(ClientId::bits).distinct().toArray();
    recent =
        Caffeine.newBuilder().executor(Runnable::run).maximumSize(CACHE_SIZE).build(this::resolve);
  }

  Caller find(String text) {
    return text.length() > ClientId.MAX_NAME_LENGTH ? resolve(text) : recent.get(text);
  }

  private Caller resolve(String text) {
    ClientId exact = ClientId.of(text);
    ClientId target = exact.caller(rules.ipv6Prefix());
    return new Caller(exact, target, target.id(), isAllowed(exact));
  }

  boolean isAllowed(ClientId exact) {
    for (int length : allowedLengths) {
      if (exact.widensTo(length) && rules.allowed().contains(exact.widen(length))) {
        return true;
      }
    }
    return rules.allowed().contains(exact);
  }
}
