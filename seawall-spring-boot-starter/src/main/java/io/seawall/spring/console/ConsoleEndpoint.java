package io.seawall.spring.console;

import static java.util.Objects.requireNonNullElse;

import io.seawall.Seawall;
import io.seawall.console.Console;
import java.util.function.Supplier;
import org.springframework.boot.actuate.endpoint.web.EndpointServlet;
import org.springframework.boot.actuate.endpoint.web.annotation.ServletEndpoint;

/**
 * Puts the console under Actuator's port, path, exposure, access rules and security.
 *
 * <p>Boot deprecates servlet endpoints for {@code @WebEndpoint}, whose operations cannot read the
 * token's header, set the page's policy or bound a body before it is parsed.
 */
@SuppressWarnings("removal")
@ServletEndpoint(id = "seawall")
public final class ConsoleEndpoint implements Supplier<EndpointServlet> {
  private final Console console;

  public ConsoleEndpoint(Seawall seawall, ConsoleProperties properties) {
    Console readOnly = Console.of(seawall);
    String token = requireNonNullElse(properties.token(), "").strip();
    console = properties.actions() ? readOnly.withActions(token) : readOnly;
  }

  @Override
  public EndpointServlet get() {
    return new EndpointServlet(new ConsoleServlet(console));
  }
}
