/** Turns the keys and results of Spring applications into plain data. Internal. */
@NullMarked
package io.seawall.spring.data;

import org.jspecify.annotations.NullMarked;
