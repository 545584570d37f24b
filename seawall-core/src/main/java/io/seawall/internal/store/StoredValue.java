package io.seawall.internal.store;

import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Lifetime;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A value or an absent marker from the shared store, intact and not yet decoded. */
public record StoredValue(
    long generation,
    Lifetime lifetime,
    boolean absent,
    ByteBuffer bytes,
    @Nullable Dependencies dependencies) {
  public StoredValue with(Dependencies checked) {
    return new StoredValue(generation, lifetime, absent, bytes, checked);
  }
}
