/**
 * The Bloom filter of existing keys, and how it is built, shared and replaced. Start at {@code
 * KeyFilter}.
 */
@NullMarked
package io.seawall.internal.filter;

import org.jspecify.annotations.NullMarked;
