package io.seawall;

/** A value that names its key and version, so a test can tell exactly what it was given. */
public record Row(long id, long version) {}
