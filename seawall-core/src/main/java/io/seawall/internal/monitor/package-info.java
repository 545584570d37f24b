/** What each layer did, which keys are hot, what is worth an alert, and who hears of it. */
@NullMarked
package io.seawall.internal.monitor;

import org.jspecify.annotations.NullMarked;
