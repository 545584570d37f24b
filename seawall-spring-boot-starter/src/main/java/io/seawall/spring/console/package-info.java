/** The console as an Actuator endpoint. It is public only for the starter's own configuration. */
@NullMarked
package io.seawall.spring.console;

import org.jspecify.annotations.NullMarked;
