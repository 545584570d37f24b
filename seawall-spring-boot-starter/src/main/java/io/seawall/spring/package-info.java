/**
 * What a Spring application may name: the customizers and the key. The subpackages are internal.
 */
@NullMarked
package io.seawall.spring;

import org.jspecify.annotations.NullMarked;
