package io.seawall.cli.drill;

import java.io.Serializable;

/** A row of the drill's table. Each write raises its version, which is how staleness is seen. */
public record Row(String key, long version, String payload) implements Serializable {}
