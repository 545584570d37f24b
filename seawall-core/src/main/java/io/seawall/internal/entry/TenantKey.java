package io.seawall.internal.entry;

/** The identity of a key that belongs to a tenant. */
public record TenantKey(String tenant, Object identity) {}
