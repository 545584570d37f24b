package io.seawall.spring.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.console.Console;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.util.StringUtils;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.util.UrlPathHelper;

/**
 * Passes requests to the console.
 *
 * @param root the endpoint's path within Spring MVC's servlet
 */
record ConsoleHandler(Console console, String root, boolean mayAct) implements HttpRequestHandler {
  private static final String CSRF_TOKEN = "org.springframework.security.web.csrf.CsrfToken";

  @Override
  public void handleRequest(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String whole = UrlPathHelper.defaultInstance.getLookupPathForRequest(request);
    String path = whole.startsWith(root) ? whole.substring(root.length()) : whole;
    if (!mayAct && !request.getMethod().equals("GET")) {
      response.setHeader("Allow", "GET");
      response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
    } else if (path.isEmpty()) {
      // The page's links are relative, so that it works behind a proxy. They need the slash.
      response.setStatus(HttpServletResponse.SC_FOUND);
      response.setHeader("Location", StringUtils.getFilename(root) + "/");
    } else {
      serve(path, request, response);
    }
  }

  private void serve(String path, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (path.equals("/")) {
      offerCsrfToken(request, response);
    }
    Console.Response answer =
        console.handle(
            new Console.Request(
                request.getMethod(),
                path,
                request::getHeader,
                request.getInputStream(),
                request.getRemoteAddr()));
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
