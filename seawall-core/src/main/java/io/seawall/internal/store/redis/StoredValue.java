package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Lifetime;
import java.nio.ByteBuffer;

/** A value or an absent marker as it came from Redis, intact and not yet decoded. */
public record StoredValue(long generation, Lifetime lifetime, boolean absent, ByteBuffer value) {}
