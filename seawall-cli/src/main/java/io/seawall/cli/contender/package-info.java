/** The caches that the drill compares. */
@NullMarked
package io.seawall.cli.contender;

import org.jspecify.annotations.NullMarked;
