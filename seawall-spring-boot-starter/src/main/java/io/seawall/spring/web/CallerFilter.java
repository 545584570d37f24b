package io.seawall.spring.web;

import static java.util.Objects.requireNonNullElse;

import io.seawall.Callers;
import io.seawall.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.AntPathMatcher;
import org.springframework.util.StringUtils;

/** Rejects callers who are over their limit or banned, and names the others to the caches. */
public final class CallerFilter extends HttpFilter {
  private static final long serialVersionUID = 1;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();
  private static final AntPathMatcher PATHS = new AntPathMatcher();

  private final transient Callers callers;
  private final transient CallerProperties properties;

  public CallerFilter(Callers callers, CallerProperties properties) {
    this.callers = callers;
    this.properties = properties;
  }

  /** The caller whose request this thread is serving, or null. */
  public static @Nullable String currentCaller() {
    return CURRENT.get();
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (isExcluded(request)) {
      chain.doFilter(request, response);
      return;
    }
    String caller = identify(request);
    Refusal refusal = callers.admit(caller);
    if (refusal != null) {
      refuse(refusal, response);
      return;
    }
    CURRENT.set(caller);
    try {
      chain.doFilter(request, response);
    } finally {
      CURRENT.remove();
    }
  }

  /** The container has normalised these parts, so that {@code ..} cannot lead out of a pattern. */
  private boolean isExcluded(HttpServletRequest request) {
    String path = request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
    return properties.excludePaths().stream().anyMatch(pattern -> PATHS.match(pattern, path));
  }

  /**
   * The prefixes keep a name from passing for an address. Forwarded headers are not read here: they
   * change the remote address only if {@code server.forward-headers-strategy} says so.
   */
  private String identify(HttpServletRequest request) {
    if (properties.by() == CallerProperties.Identity.USER) {
      Principal user = request.getUserPrincipal();
      if (user != null) {
        return "user:" + user.getName();
      }
    } else if (properties.by() == CallerProperties.Identity.HEADER) {
      String name = request.getHeader(properties.header());
      if (StringUtils.hasText(name)) {
        return "header:" + name;
      }
    }
    return request.getRemoteAddr();
  }

  /** Without an error page, whose rendering would make rejections expensive. */
  private static void refuse(Refusal refusal, HttpServletResponse response) {
    boolean limited = refusal.reason() == Refusal.Reason.RATE_LIMIT;
    response.setStatus(limited ? TOO_MANY_REQUESTS : HttpServletResponse.SC_FORBIDDEN);
    Duration wait = refusal.retryAfter();
    if (wait != null) {
      long seconds = Math.max(1, wait.plusMillis(999).toSeconds());
      response.setHeader("Retry-After", Long.toString(seconds));
    }
  }
}
