/** Opens and checks the caches at start-up, and lists them. Internal. */
@NullMarked
package io.seawall.spring.startup;

import org.jspecify.annotations.NullMarked;
