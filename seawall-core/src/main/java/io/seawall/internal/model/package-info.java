/** The values that the layers hand to each other. */
@NullMarked
package io.seawall.internal.model;

import org.jspecify.annotations.NullMarked;
