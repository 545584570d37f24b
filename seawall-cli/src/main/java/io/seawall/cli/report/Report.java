package io.seawall.cli.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.StormResult;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The results of a drill. Its JSON form has these components as fields.
 *
 * @param format raised when a field of the JSON form is removed or changes its meaning
 */
public record Report(
    int format,
    int nodes,
    int callers,
    int connections,
    String arrivals,
    List<StormResult> storms) {
  public static Report of(Arrivals arrivals, List<StormResult> storms) {
    return new Report(
        1, Stage.NODES, Stage.CALLERS, Database.CONNECTIONS, arrivals.toString(), storms);
  }

  public String json() {
    try {
      return new ObjectMapper().writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A table for a terminal. */
  public String table() {
    return TextTable.of(storms);
  }

  /** A web page that needs no other file and no network. */
  public String html() {
    return HtmlPage.of(json());
  }
}
