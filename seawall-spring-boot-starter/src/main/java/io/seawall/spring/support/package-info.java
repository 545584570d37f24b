/** Small helpers that several packages use. Internal. */
@NullMarked
package io.seawall.spring.support;

import org.jspecify.annotations.NullMarked;
