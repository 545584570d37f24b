/** A node for an application's own tests. */
@NullMarked
package io.seawall.test;

import org.jspecify.annotations.NullMarked;
