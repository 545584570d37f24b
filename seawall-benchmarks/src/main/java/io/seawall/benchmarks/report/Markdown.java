package io.seawall.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Rows and figures of Markdown tables. */
public final class Markdown {
  private Markdown() {}

  public static String row(String... cells) {
    return Arrays.stream(cells).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  public static String number(double figure) {
    return NumberFormat.getInstance(Locale.US)
        .format(
            Double.isFinite(figure)
                ? BigDecimal.valueOf(figure).round(new MathContext(3))
                : figure);
  }
}
