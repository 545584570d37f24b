/** The test kit in Spring Boot's tests. */
@NullMarked
package io.seawall.test.spring;

import org.jspecify.annotations.NullMarked;
