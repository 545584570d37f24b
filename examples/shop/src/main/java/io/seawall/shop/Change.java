package io.seawall.shop;

import org.jspecify.annotations.Nullable;

/** The body of an update, as the caller sent it. */
public record Change(@Nullable String name, @Nullable Integer priceCents, @Nullable Integer stock) {
  private static final int MAX_NAME = 100;

  void check() {
    Refusals.require(
        name != null
            && !name.isBlank()
            && name.length() <= MAX_NAME
            && name.chars().noneMatch(Character::isISOControl),
        "Send a name of 1 to " + MAX_NAME + " characters, on one line.");
    Refusals.require(priceCents != null && priceCents >= 0, "Send a priceCents of 0 or more.");
    Refusals.require(stock != null && stock >= 0, "Send a stock of 0 or more.");
  }
}
