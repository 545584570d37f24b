package io.seawall.benchmarks.report;

import com.google.common.xml.XmlEscapers;
import java.util.List;
import java.util.Locale;

/** Every target of speed against a peer, as an SVG of bars on a logarithmic scale. */
public final class Chart {
  /** Seawall's speed over a rival's, and the ratio that the target asks for. */
  public record Bar(String label, String rival, Spread ratio, double needed, boolean met) {}

  private static final int LEFT = 470;
  private static final int DOUBLING = 40;
  private static final int TOP = 64;
  private static final int ROW = 20;

  /** The scale runs from 2 to the first of these powers to 2 to the second. */
  private static final int FIRST_POWER = -2;

  private static final int LAST_POWER = 5;

  private Chart() {}

  static List<Bar> bars(Contest<?> contest, Results results) {
    return contest.targets().stream()
        .filter(target -> target.metric() == Metric.SPEED && !target.peers().isEmpty())
        .filter(Target::hasBounds)
        .map(
            target ->
                new Bar(
                    label(contest, target),
                    target.rival(results).orElseThrow().name(),
                    target.measured(results),
                    target.least(),
                    target.isMet(results)))
        .toList();
  }

  /** Names the subject only where the contest has several. */
  private static String label(Contest<?> contest, Target target) {
    boolean alone = contest.targets().stream().allMatch(it -> it.subject() == target.subject());
    return contest.title() + (alone ? "" : ": " + target.subject().name());
  }

  public static String svg(List<Bar> bars) {
    int bottom = TOP + ROW * bars.size();
    StringBuilder body = new StringBuilder();
    for (int power = FIRST_POWER; power <= LAST_POWER; power++) {
      double ratio = Math.pow(2, power);
      body.append(
          String.format(
              Locale.ROOT,
              """
      <path d="M%1$d %2$dV%3$d" stroke="#ddd"/>
      <text x="%1$d" y="%4$d" text-anchor="middle">%5$sx</text>
      """,
              x(ratio),
              TOP,
              bottom,
              TOP - 6,
              Markdown.number(ratio)));
    }
    for (int row = 0; row < bars.size(); row++) {
      body.append(draw(bars.get(row), TOP + ROW * row));
    }
    return String.format(
        Locale.ROOT,
        """
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1060 %d" font-family="sans-serif" \
      font-size="12" role="img">
      <title>Seawall's speed as a multiple of its rival's</title>
      <rect width="100%%" height="100%%" fill="white"/>
      <text x="10" y="20" font-size="14" font-weight="bold">Seawall's speed as a multiple of its \
      rival's</text>
      <text x="10" y="38">A bar is the median, its line the lowest to the highest round, and the \
      black mark the target.</text>
      %s</svg>
      """,
        bottom + 10,
        body);
  }

  private static String draw(Bar bar, int top) {
    return String.format(
        Locale.ROOT,
        """
      <g transform="translate(0 %d)">
      <text x="%d" y="14" text-anchor="end">%s</text>
      <path d="M%d 10H%d" stroke="%s" stroke-width="12"/>
      <path d="M%d 10H%d" stroke="#444"/>
      <path d="M%d 2V18" stroke="black" stroke-width="2"/>
      <text x="%d" y="14">%sx %s%s</text>
      </g>
      """,
        top,
        LEFT - 10,
        XmlEscapers.xmlContentEscaper().escape(bar.label()),
        x(1),
        x(bar.ratio().median()),
        bar.met() ? "#6baed6" : "#fd8d3c",
        x(bar.ratio().lowest()),
        x(bar.ratio().highest()),
        x(bar.needed()),
        x(Double.POSITIVE_INFINITY) + 10,
        Markdown.number(bar.ratio().median()),
        XmlEscapers.xmlContentEscaper().escape(bar.rival()),
        bar.met() ? "" : " (missed)");
  }

  /** A ratio beyond the scale ends at its edge; the text beside the bar has the figure. */
  private static int x(double ratio) {
    double power = Math.max(FIRST_POWER, Math.min(LAST_POWER, Math.log(ratio) / Math.log(2)));
    return LEFT + (int) Math.round(DOUBLING * (power - FIRST_POWER));
  }
}
