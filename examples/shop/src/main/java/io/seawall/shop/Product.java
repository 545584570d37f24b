package io.seawall.shop;

/** A cached value. It is immutable, so a local hit hands it out without a copy. */
public record Product(long id, String name, int priceCents) {}
