/** Reading, writing and recovery: the code that joins the layers. Start at {@code Reader}. */
@NullMarked
package io.seawall.internal.engine;

import org.jspecify.annotations.NullMarked;
