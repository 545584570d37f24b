package io.seawall.shop;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Answers to bad requests. The starter itself turns a rejected load into a 503. */
final class Refusals {
  private Refusals() {}

  static void require(boolean holds, String remedy) {
    if (!holds) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST, remedy);
    }
  }

  static ResponseStatusException noProduct(long id) {
    return new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no product " + id + ".");
  }
}
