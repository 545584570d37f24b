package io.seawall.internal.redis;

/**
 * A script call whose large argument travels by a plain {@code SET}, which costs Redis a tenth of
 * passing it through Lua.
 *
 * @param script gets {@code stagingKey} as its second key, and replies -1 if that is missing
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StagedCall(Script script, Object[] arguments, byte[] stagingKey, byte[] value) {}
