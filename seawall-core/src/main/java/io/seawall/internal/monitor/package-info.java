/** Counters, hot keys, alert rules and delivery, and the reports that nodes exchange. */
@NullMarked
package io.seawall.internal.monitor;

import org.jspecify.annotations.NullMarked;
