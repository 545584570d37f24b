/** The Bloom filter of existing keys, and its whole life. Start at {@code KeyFilter}. */
@NullMarked
package io.seawall.internal.filter;

import org.jspecify.annotations.NullMarked;
