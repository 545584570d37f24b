/** Encoding, decoding and copying of values. Start at {@code ValueSerializer}. */
@NullMarked
package io.seawall.internal.value;

import org.jspecify.annotations.NullMarked;
