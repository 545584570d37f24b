package io.seawall.spring.web;

import static java.util.Objects.requireNonNull;

import io.seawall.Callers;
import io.seawall.Refusal;
import io.seawall.spring.support.CurrentCaller;
import java.net.InetSocketAddress;
import java.security.Principal;
import org.springframework.core.Ordered;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** The {@link CallerFilter} for WebFlux. */
public record ReactiveCallerFilter(Callers callers, CallerProperties properties, int getOrder)
    implements WebFilter, Ordered {
  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    // WebFlux routes by the path as it came, so ".." leads nowhere else.
    if (HttpRules.isExcluded(
        properties, exchange.getRequest().getPath().pathWithinApplication().value())) {
      return chain.filter(exchange);
    }
    return nameIn(exchange)
        .defaultIfEmpty("")
        .flatMap(
            name ->
                admit(HttpRules.callerOf(properties, name, addressOf(exchange)), exchange, chain));
  }

  private Mono<Void> admit(String caller, ServerWebExchange exchange, WebFilterChain chain) {
    Refusal refusal = callers.admit(caller);
    if (refusal == null) {
      return chain
          .filter(exchange)
          .contextWrite(context -> context.put(CurrentCaller.class, new CurrentCaller(caller)));
    }
    ServerHttpResponse response = exchange.getResponse();
    response.setRawStatusCode(HttpRules.statusOf(refusal));
    HttpRules.addRetryAfter(refusal, response.getHeaders()::set);
    return response.setComplete();
  }

  private Mono<String> nameIn(ServerWebExchange exchange) {
    if (properties.by() == CallerProperties.Identity.HEADER) {
      return Mono.justOrEmpty(
          exchange.getRequest().getHeaders().getFirst(requireNonNull(properties.header())));
    }
    return properties.by() == CallerProperties.Identity.USER
        ? exchange.getPrincipal().mapNotNull(Principal::getName)
        : Mono.empty();
  }

  /** An address from a forwarded header is unresolved, and a Unix socket has none. */
  private static String addressOf(ServerWebExchange exchange) {
    InetSocketAddress remote = exchange.getRequest().getRemoteAddress();
    if (remote == null) {
      return "unknown";
    }
    return remote.isUnresolved()
        ? remote.getHostString().replace("[", "").replace("]", "")
        : remote.getAddress().getHostAddress();
  }
}
