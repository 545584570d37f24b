package io.seawall.internal.remote;

import io.seawall.internal.model.Lifetime;
import java.nio.ByteBuffer;

/** A value or an absent marker as it came from Redis, intact and not yet decoded. */
public record Slot(long generation, Lifetime lifetime, boolean absent, ByteBuffer value) {}
