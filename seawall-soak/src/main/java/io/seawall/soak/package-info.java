/**
 * The history checker. {@code Round} runs a fleet of {@code Node} processes through faults, and
 * {@code Checker} holds what they saw against the promises.
 */
@NullMarked
package io.seawall.soak;

import org.jspecify.annotations.NullMarked;
