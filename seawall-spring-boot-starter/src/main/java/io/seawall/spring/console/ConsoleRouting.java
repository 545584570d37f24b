package io.seawall.spring.console;

import io.seawall.spring.web.ExemptPaths;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.EndpointAccessResolver;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/**
 * Routes the endpoint's path to the console, if the endpoint is exposed. Actuator imports this into
 * the context that serves its endpoints, which is a child if they have a port of their own.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "seawall.console.enabled", havingValue = "true")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(
    name = {"io.seawall.console.Console", "org.springframework.web.servlet.DispatcherServlet"})
class ConsoleRouting {
  private static final EndpointId ID = EndpointId.of(ConsoleEndpoint.ID);

  /** Ahead of Actuator's own mapping, which is at -100. */
  private static final int ORDER = -101;

  private final @Nullable String root;

  ConsoleRouting(PathMappedEndpoints exposed) {
    root = exposed.getPath(ID);
  }

  @Bean
  SimpleUrlHandlerMapping seawallConsoleMapping(
      ConsoleEndpoint endpoint, EndpointAccessResolver access) {
    if (root == null) {
      return new SimpleUrlHandlerMapping(Map.of(), ORDER);
    }
    boolean mayAct = access.accessFor(ID, Access.UNRESTRICTED) == Access.UNRESTRICTED;
    var handler = new ConsoleHandler(endpoint.console(mayAct), root, mayAct);
    return new SimpleUrlHandlerMapping(Map.of(root + "/**", handler), ORDER);
  }

  /** An operator who has banned their own range must be able to lift that ban. */
  @Bean
  ExemptPaths seawallConsolePaths() {
    return path -> root != null && (path + "/").startsWith(root + "/");
  }
}
