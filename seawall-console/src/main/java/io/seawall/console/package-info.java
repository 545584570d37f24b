/** A live page and a JSON API for operators. Start at {@link io.seawall.console.Console}. */
@NullMarked
package io.seawall.console;

import org.jspecify.annotations.NullMarked;
