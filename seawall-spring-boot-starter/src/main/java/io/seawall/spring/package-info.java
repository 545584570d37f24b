/**
 * What a Spring application may name: the customizers, the listener and the key. The subpackages
 * are internal.
 */
@NullMarked
package io.seawall.spring;

import org.jspecify.annotations.NullMarked;
