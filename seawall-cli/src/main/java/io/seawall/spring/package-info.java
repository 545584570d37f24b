/** The one name of the Spring starter that is a part of keys in Redis. */
@NullMarked
package io.seawall.spring;

import org.jspecify.annotations.NullMarked;
