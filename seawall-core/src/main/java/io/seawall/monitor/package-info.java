/**
 * What an operator sees of a fleet, and can do to it. Start at {@link io.seawall.monitor.Monitor}.
 */
@NullMarked
package io.seawall.monitor;

import org.jspecify.annotations.NullMarked;
