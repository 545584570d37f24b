package io.seawall.console;

import io.seawall.console.Console.Response;
import java.util.HashMap;
import java.util.Map;

/** Gives every response the headers that confine the page. */
final class Responses {
  /** The page can load and send nothing elsewhere, and cannot turn text into markup. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self';"
          + " require-trusted-types-for 'script'";

  private Responses() {}

  static Response json(int status, Object body) {
    return of(status, Json.TYPE, Json.write(body), Map.of());
  }

  static Response of(int status, String type, String body, Map<String, String> moreHeaders) {
    Map<String, String> headers = new HashMap<>(moreHeaders);
    headers.put("Content-Type", type + "; charset=utf-8");
    headers.put("Content-Security-Policy", POLICY);
    headers.put("Cross-Origin-Resource-Policy", "same-origin");
    headers.put("X-Content-Type-Options", "nosniff");
    headers.put("Cache-Control", "no-store");
    return new Response(status, Map.copyOf(headers), body);
  }
}
