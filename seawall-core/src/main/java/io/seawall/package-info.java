/** A read-through cache that keeps a database alive. Start at {@link io.seawall.Seawall}. */
@NullMarked
package io.seawall;

import org.jspecify.annotations.NullMarked;
