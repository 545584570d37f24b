/** What the commands share in reading text and explaining failures. */
@NullMarked
package io.seawall.cli.text;

import org.jspecify.annotations.NullMarked;
