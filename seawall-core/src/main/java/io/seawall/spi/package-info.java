/** What integrations such as the Spring starter need. It may change with any release. */
@NullMarked
package io.seawall.spi;

import org.jspecify.annotations.NullMarked;
