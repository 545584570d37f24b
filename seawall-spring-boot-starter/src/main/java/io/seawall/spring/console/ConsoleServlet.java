package io.seawall.spring.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.console.Console;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.util.StringUtils;

/** Passes requests to the console. */
final class ConsoleServlet extends HttpServlet {
  private static final long serialVersionUID = 1;
  private static final String CSRF_TOKEN = "org.springframework.security.web.csrf.CsrfToken";

  private final transient Console console;

  ConsoleServlet(Console console) {
    this.console = console;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getPathInfo();
    if (path == null) {
      // The page's links are relative, so that it works behind a proxy. They need the slash.
      response.setStatus(HttpServletResponse.SC_FOUND);
      response.setHeader("Location", StringUtils.getFilename(request.getServletPath()) + "/");
      return;
    }
    if (path.equals("/")) {
      offerCsrfToken(request, response);
    }
    Console.Response answer =
        console.handle(
            new Console.Request(
                request.getMethod(), path, request::getHeader, request.getInputStream()));
    response.setStatus(answer.status());
    answer.headers().forEach(response::setHeader);
    response.getOutputStream().write(answer.body().getBytes(UTF_8));
  }

  /** Only with the page, because making a token starts a session, which polling should not. */
  private static void offerCsrfToken(HttpServletRequest request, HttpServletResponse response) {
    Object token = request.getAttribute(CSRF_TOKEN);
    if (token != null) {
      BeanWrapper csrf = new BeanWrapperImpl(token);
      response.setHeader(
          "Seawall-Csrf",
          csrf.getPropertyValue("headerName") + " " + csrf.getPropertyValue("token"));
    }
  }
}
