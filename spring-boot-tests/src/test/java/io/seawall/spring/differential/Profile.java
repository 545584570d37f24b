package io.seawall.spring.differential;

import java.io.Serializable;

/** A class of the application that a restart class loader defines a second time. */
public record Profile(String name) implements Serializable {}
