/** Made-up shoppers and storms to watch in the console. A real shop needs none of this. */
@NullMarked
package io.seawall.shop.storms;

import org.jspecify.annotations.NullMarked;
