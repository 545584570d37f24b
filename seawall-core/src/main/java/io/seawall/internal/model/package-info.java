/** The values and small tools that the layers share. */
@NullMarked
package io.seawall.internal.model;

import org.jspecify.annotations.NullMarked;
