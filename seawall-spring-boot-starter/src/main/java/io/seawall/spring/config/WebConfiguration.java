package io.seawall.spring.config;

import io.seawall.CallerSettings;
import io.seawall.Seawall;
import io.seawall.spring.SeawallCustomizer;
import io.seawall.spring.support.CurrentCaller;
import io.seawall.spring.web.CallerFilter;
import io.seawall.spring.web.CallerProperties;
import io.seawall.spring.web.ExemptPaths;
import io.seawall.spring.web.ReactiveCallerFilter;
import io.seawall.spring.web.ReactiveRejectionHandler;
import io.seawall.spring.web.RejectionResolver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Caller limits and 503s for servlets and for WebFlux. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
class WebConfiguration {
  /** After the filter for forwarded headers, and ahead of sessions and Spring Security. */
  private static final int EARLY = Ordered.HIGHEST_PRECEDENCE + 10;

  /** After Spring Security, which is at -100. */
  private static final int AUTHENTICATED = -90;

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnClass(HandlerExceptionResolver.class)
  static class Rejections {
    @Bean
    RejectionResolver seawallRejectionResolver() {
      return new RejectionResolver();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication
  @ConditionalOnProperty("seawall.callers.by")
  static class Limits {
    @Bean
    @Order(NodeConfiguration.FIRST)
    SeawallCustomizer seawallCallers(SeawallProperties properties) {
      return seawall -> seawall.callers(callers -> apply(properties.callers(), callers));
    }

    private static void apply(CallerProperties given, CallerSettings callers) {
      Section section = new Section("seawall.callers");
      if ((given.by() == CallerProperties.Identity.HEADER) != StringUtils.hasText(given.header())) {
        throw section.invalid(
            "header", given.header(), "Set it if, and only if, seawall.callers.by is header.");
      }
      callers.identifyBy(CurrentCaller::onThisThread);
      section.set("allow", given.allow(), list -> callers.allow(list.toArray(String[]::new)));
      section.set("ipv6-prefix", given.ipv6Prefix(), callers::ipv6Prefix);
      section.set("max-tracked-callers", given.maxTrackedCallers(), callers::maxTrackedCallers);
      section.set(
          "rate-limit", given.rateLimit(), it -> callers.rateLimit(it.requests(), it.period()));
      section.set(
          "automatic-bans",
          given.automaticBans(),
          it ->
              callers
                  .automaticBans(it.absentReads(), it.share(), it.window())
                  .automaticBanTime(it.firstBan(), it.longestBan()));
      if (!given.rateLimit().enabled()) {
        callers.noRateLimit();
      }
      if (!given.automaticBans().enabled()) {
        callers.noAutomaticBans();
      }
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnProperty("seawall.callers.by")
  static class ServletFilter {
    @Bean
    FilterRegistrationBean<CallerFilter> seawallCallerFilter(
        Seawall seawall, SeawallProperties properties, ObjectProvider<ExemptPaths> console) {
      // Filters are made before the server starts, which is too early to look for endpoints.
      var exempt =
          SingletonSupplier.<ExemptPaths>of(() -> console.getIfAvailable(() -> path -> false));
      CallerProperties callers = properties.callers();
      var filter =
          new FilterRegistrationBean<>(
              new CallerFilter(seawall.callers(), callers, path -> exempt.obtain().contains(path)));
      filter.setOrder(orderOf(callers));
      return filter;
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  static class Reactive {
    @Bean
    ReactiveRejectionHandler seawallRejectionHandler() {
      return new ReactiveRejectionHandler();
    }

    @Bean
    @ConditionalOnProperty("seawall.callers.by")
    ReactiveCallerFilter seawallReactiveCallerFilter(
        Seawall seawall, SeawallProperties properties) {
      return new ReactiveCallerFilter(
          seawall.callers(), properties.callers(), orderOf(properties.callers()));
    }
  }

  private static int orderOf(CallerProperties callers) {
    return callers.by() == CallerProperties.Identity.USER ? AUTHENTICATED : EARLY;
  }
}
