package io.seawall.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Puts the results, the page's script and style, and uPlot into one file. */
final class HtmlPage {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

  private HtmlPage() {}

  static String of(String json) {
    // The results go in last and without a "<", so no text in them is taken for a marker or a tag.
    return resource("report.html")
        .replace("/*style*/", resource(UPLOT + "dist/uPlot.min.css") + resource("report.css"))
        .replace("/*uplot-license*/", "/*\n" + resource(UPLOT + "LICENSE") + "*/")
        .replace("/*uplot*/", resource(UPLOT + "dist/uPlot.iife.min.js"))
        .replace("/*script*/", resource("report.js"))
        .replace("/*results*/", json.replace("<", "\\u003c"));
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
