/** Auto-configuration and properties. Internal. */
@NullMarked
package io.seawall.spring.config;

import org.jspecify.annotations.NullMarked;
