package io.seawall.benchmarks.sliced;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** What the driver tells a worker, as one line of JSON. Only {@link Run} has a result. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
  @JsonSubTypes.Type(Order.Enter.class),
  @JsonSubTypes.Type(Order.Reset.class),
  @JsonSubTypes.Type(Order.Run.class),
  @JsonSubTypes.Type(Order.Leave.class)
})
sealed interface Order {
  /** Whom it is for, since a cell may have several entrants of one library. */
  String entrant();

  /** Build the entrant's client for a cell, and fill it. */
  record Enter(String cell, String entrant, List<String> uris, List<String> traces)
      implements Order {}

  /** Get ready for a slice. */
  record Reset(String entrant) implements Order {}

  /** Work for one slice. */
  record Run(String entrant, long millis) implements Order {}

  /** Close the client. */
  record Leave(String entrant) implements Order {}
}
