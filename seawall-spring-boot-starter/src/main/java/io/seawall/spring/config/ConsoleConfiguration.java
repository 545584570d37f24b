package io.seawall.spring.config;

import io.seawall.Seawall;
import io.seawall.spring.console.ConsoleEndpoint;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

/** The console, if it is asked for. A missing dependency or setting fails start-up. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "seawall.console.enabled", havingValue = "true")
class ConsoleConfiguration {
  private static final Section SECTION = new Section("seawall.console");

  @Bean
  ConsoleEndpoint seawallConsole(
      Seawall seawall, SeawallProperties properties, ApplicationContext app) {
    require(app, "io.seawall.console.Console", "the dependency io.seawall:seawall-console");
    require(
        app,
        "org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints",
        "the dependency spring-boot-starter-actuator");
    require(
        app,
        "org.springframework.web.servlet.DispatcherServlet",
        "Spring MVC. Without it, make a bean of Console.of(seawall).listen(port)");
    try {
      return new ConsoleEndpoint(seawall, properties.console());
    } catch (IllegalArgumentException e) {
      throw SECTION.invalidSecret("token", "seawall.console.actions needs it. " + e.getMessage());
    }
  }

  private static void require(ApplicationContext app, String className, String what) {
    if (!ClassUtils.isPresent(className, app.getClassLoader())) {
      throw SECTION.invalid("enabled", true, "It needs " + what + ".");
    }
  }
}
