package io.seawall.spring.web;

import static java.util.Objects.requireNonNullElse;

import io.seawall.Callers;
import io.seawall.Refusal;
import io.seawall.spring.support.CurrentCaller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/** Rejects callers who are over their limit or banned, and names the others to the caches. */
public final class CallerFilter extends HttpFilter {
  private static final long serialVersionUID = 1;

  private final transient Callers callers;
  private final transient CallerProperties properties;
  private final transient ExemptPaths exempt;

  public CallerFilter(Callers callers, CallerProperties properties, ExemptPaths exempt) {
    this.callers = callers;
    this.properties = properties;
    this.exempt = exempt;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    // The container has normalised these parts, so that ".." cannot lead out of a pattern.
    String path = request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
    if (HttpRules.isExcluded(properties, path)
        || exempt.contains(requireNonNullElse(request.getPathInfo(), path))) {
      chain.doFilter(request, response);
      return;
    }
    String caller = HttpRules.callerOf(properties, nameIn(request), request.getRemoteAddr());
    Refusal refusal = callers.admit(caller);
    if (refusal != null) {
      // Without an error page, whose rendering would make rejections expensive.
      response.setStatus(HttpRules.statusOf(refusal));
      HttpRules.addRetryAfter(refusal, response::setHeader);
      return;
    }
    Runnable leave = new CurrentCaller(caller).enter();
    try {
      chain.doFilter(request, response);
    } finally {
      leave.run();
    }
  }

  private @Nullable String nameIn(HttpServletRequest request) {
    if (properties.by() == CallerProperties.Identity.HEADER) {
      return request.getHeader(properties.header());
    }
    Principal user =
        properties.by() == CallerProperties.Identity.USER ? request.getUserPrincipal() : null;
    return user == null ? null : user.getName();
  }
}
