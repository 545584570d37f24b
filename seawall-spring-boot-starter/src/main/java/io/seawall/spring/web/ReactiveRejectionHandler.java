package io.seawall.spring.web;

import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/** The {@link RejectionResolver} for WebFlux. The next handler renders the error. */
public final class ReactiveRejectionHandler implements WebExceptionHandler, Ordered {
  /**
   * Boot's handler, which takes every error, is at -1. The application's of equal order go first.
   */
  @Override
  public int getOrder() {
    return -2;
  }

  @Override
  public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
    if (failure instanceof ResponseStatusException
        || !HttpRules.isRejection(failure)
        || exchange.getResponse().isCommitted()) {
      return Mono.error(failure);
    }
    exchange.getResponse().getHeaders().set(HttpRules.RETRY_AFTER, "1");
    return Mono.error(new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, null, failure));
  }
}
