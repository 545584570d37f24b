/** The storms, and the promise that each checks. */
@NullMarked
package io.seawall.cli.storm;

import org.jspecify.annotations.NullMarked;
