/** Keys, entries and their lifetimes: the values that all layers share. */
@NullMarked
package io.seawall.internal.entry;

import org.jspecify.annotations.NullMarked;
