/** Caller limits and refusals as HTTP. Internal. */
@NullMarked
package io.seawall.spring.web;

import org.jspecify.annotations.NullMarked;
