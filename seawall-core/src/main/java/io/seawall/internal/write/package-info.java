/** The write path: put, invalidate and clear. */
@NullMarked
package io.seawall.internal.write;

import org.jspecify.annotations.NullMarked;
