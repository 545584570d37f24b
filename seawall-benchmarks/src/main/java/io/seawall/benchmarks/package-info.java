/**
 * Seawall beside its peers. A {@code Suite} is a list of contests, and a {@code Contest} names its
 * contenders and targets. JMH needs some classes to be public; none of them is an API.
 */
@NullMarked
package io.seawall.benchmarks;

import org.jspecify.annotations.NullMarked;
