package io.seawall.spring.console;

import static java.util.Objects.requireNonNullElse;

import io.seawall.Seawall;
import io.seawall.console.Console;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;

/**
 * Gives the console a place among Actuator's endpoints, and so their port, path, exposure, access
 * rules and security.
 *
 * <p>{@code ConsoleRouting} serves that place, because an endpoint's operations cannot read the
 * token's header, set the page's policy or bound a body before it is parsed.
 */
@WebEndpoint(id = ConsoleEndpoint.ID)
public final class ConsoleEndpoint {
  static final String ID = "seawall";

  private final Console readOnly;
  private final Console unrestricted;

  public ConsoleEndpoint(Seawall seawall, ConsoleProperties properties) {
    readOnly = Console.of(seawall);
    String token = requireNonNullElse(properties.token(), "").strip();
    unrestricted = properties.actions() ? readOnly.withActions(token) : readOnly;
  }

  /**
   * Actuator exposes no endpoint without an operation. It answers only where Spring MVC does not.
   */
  @ReadOperation
  public Map<String, String> remedy() {
    return Map.of("error", "Here the console needs a bean of Console.of(seawall).listen(port).");
  }

  Console console(boolean mayAct) {
    return mayAct ? unrestricted : readOnly;
  }
}
