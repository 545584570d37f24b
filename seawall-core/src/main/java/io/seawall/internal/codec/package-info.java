/**
 * Keys and values as bytes. {@link io.seawall.internal.codec.KeySpace} and {@link
 * io.seawall.internal.codec.KeyCodec} make the names in Redis; {@link
 * io.seawall.internal.codec.ValueSerializer} encodes, decodes and copies values.
 */
@NullMarked
package io.seawall.internal.codec;

import org.jspecify.annotations.NullMarked;
