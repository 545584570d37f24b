package io.seawall.console;

import io.seawall.console.Console.Response;
import java.util.Map;

/** Ends a request with a status and a message for the operator. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Response response;

  Refused(int status, String message) {
    this(status, message, Map.of());
  }

  Refused(int status, String message, Map<String, String> headers) {
    super(message, null, false, false);
    this.response = Responses.of(status, Json.TYPE, Json.write(Map.of("error", message)), headers);
  }

  Response response() {
    return response;
  }
}
