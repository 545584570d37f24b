/** Announces writes that other programs have made. */
@NullMarked
package io.seawall.cli.invalidate;

import org.jspecify.annotations.NullMarked;
