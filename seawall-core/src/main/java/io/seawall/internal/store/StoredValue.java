package io.seawall.internal.store;

import io.seawall.internal.entry.Lifetime;
import java.nio.ByteBuffer;

/** A value or an absent marker from the shared store, intact and not yet decoded. */
public record StoredValue(long generation, Lifetime lifetime, boolean absent, ByteBuffer bytes) {}
