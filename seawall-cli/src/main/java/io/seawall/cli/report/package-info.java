/** A drill's results as a table, as JSON and as a web page. */
@NullMarked
package io.seawall.cli.report;

import org.jspecify.annotations.NullMarked;
