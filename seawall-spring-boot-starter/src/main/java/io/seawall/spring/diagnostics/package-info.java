/** Turns mistakes in an application's set-up into a cause and a remedy. Internal. */
@NullMarked
package io.seawall.spring.diagnostics;

import org.jspecify.annotations.NullMarked;
