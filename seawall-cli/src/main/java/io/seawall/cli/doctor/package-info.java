/** Examines a Redis deployment, and changes nothing in it. */
@NullMarked
package io.seawall.cli.doctor;

import org.jspecify.annotations.NullMarked;
