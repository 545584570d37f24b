/** Real Redis servers on loopback ports, and ways to break them and the links to them. */
@NullMarked
package io.seawall.lab;

import org.jspecify.annotations.NullMarked;
