/** A small shop on Seawall. Read {@code Catalog} first, then {@code CacheConfiguration}. */
@NullMarked
package io.seawall.shop;

import org.jspecify.annotations.NullMarked;
