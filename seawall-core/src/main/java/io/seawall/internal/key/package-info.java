/** Keys as Redis key names. Start at {@code KeyCodec}; {@code KeySpace} makes the prefixes. */
@NullMarked
package io.seawall.internal.key;

import org.jspecify.annotations.NullMarked;
