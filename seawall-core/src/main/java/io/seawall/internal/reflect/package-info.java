/** Reflection on the application's classes, for both keys and values. */
@NullMarked
package io.seawall.internal.reflect;

import org.jspecify.annotations.NullMarked;
