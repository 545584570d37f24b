/** What the annotated methods declare: their operations, types and expressions. Internal. */
@NullMarked
package io.seawall.spring.methods;

import org.jspecify.annotations.NullMarked;
