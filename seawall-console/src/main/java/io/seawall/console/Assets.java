package io.seawall.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.console.Console.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** The page's files, from the class path. */
final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Map<String, String> NAMED =
      Map.of(
          "/", "page/index.html",
          "/uplot.js", UPLOT + "uPlot.iife.min.js",
          "/uplot.css", UPLOT + "uPlot.min.css");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html",
          "js", "text/javascript",
          "css", "text/css",
          "svg", "image/svg+xml");

  private Assets() {}

  static Response serve(String path) throws IOException {
    // One plain name, so that no path leads out of the page's folder.
    String resource = NAMED.getOrDefault(path, path.matches("/\\w+\\.\\w+") ? "page" + path : "");
    String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1));
    if (type != null) {
      try (InputStream file = Assets.class.getResourceAsStream(resource)) {
        if (file != null) {
          return Responses.of(200, type, new String(file.readAllBytes(), UTF_8), Map.of());
        }
      }
    }
    throw new Refused(404, "The console has no such file.");
  }
}
