package io.seawall.console;

import io.seawall.Seawall;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The page and its JSON API, apart from any server. {@link #listen} serves them on loopback, and
 * any other server can pass its requests to {@link #handle}.
 *
 * <p>Whoever can reach a console sees hot keys and banned callers. Only the token shows values or
 * changes anything. The token travels only in the header {@code Seawall-Token}, and the page stores
 * it nowhere. A request that a browser marks as coming from another site is refused even with it.
 *
 * <p>An action's body is at most 16 KiB. A refusal has the status 400 for bad input, 403 if actions
 * are off or the token is wrong, 409 if the node cannot do what was asked, or 404, 405, 413 or 415.
 * A look shows a value by its {@code toString}, cut at 10,000 characters.
 */
public final class Console {
  private static final Logger LOG = LoggerFactory.getLogger(Console.class);
  private static final String API = "/api/";

  private final Seawall seawall;
  private final Actions actions;
  private final @Nullable Token token;

  private Console(Seawall seawall, @Nullable Token token) {
    this.seawall = seawall;
    this.actions = new Actions(seawall);
    this.token = token;
  }

  /**
   * An HTTP request.
   *
   * @param method such as {@code GET}
   * @param path below the console's own address, where {@code /} is the page
   * @param header gives the first header of a name, in any case, or null
   * @param body read only for an action with the right token, and only up to a limit
   * @param address the sender's IP address, so that one who bans it is warned; null if unknown
   */
  public record Request(
      String method,
      String path,
      Function<String, @Nullable String> header,
      InputStream body,
      @Nullable String address) {
    /** A request from an unknown address. */
    public Request(
        String method, String path, Function<String, @Nullable String> header, InputStream body) {
      this(method, path, header, body, null);
    }
  }

  /** An HTTP response. All its headers must be sent. */
  public record Response(int status, Map<String, String> headers, String body) {}

  /** A console that shows the node's fleet and has no actions. */
  public static Console of(Seawall seawall) {
    return new Console(seawall, null);
  }

  /**
   * A console that also takes actions from whoever sends this token.
   *
   * @throws IllegalArgumentException unless it is 16 to 256 printable ASCII characters
   */
  public Console withActions(String token) {
    return new Console(seawall, new Token(token));
  }

  /**
   * Serves the console on 127.0.0.1 until the result is closed.
   *
   * @param port 0 for any free one
   * @throws java.io.UncheckedIOException if the port is taken
   */
  public ConsoleServer listen(int port) {
    return new ConsoleServer(this, port);
  }

  /**
   * Answers a request. Send the body as UTF-8.
   *
   * @throws IOException if the request's body cannot be read
   */
  public Response handle(Request request) throws IOException {
    try {
      return route(request);
    } catch (Refused refused) {
      return refused.response();
    } catch (RuntimeException e) {
      LOG.error("The console failed to answer a request.", e);
      return new Refused(500, "The node failed to answer. Its log has the cause.").response();
    }
  }

  private Response route(Request request) throws IOException {
    String path = request.path();
    if (!path.startsWith(API)) {
      require("GET", request);
      return Assets.serve(path);
    }
    String name = path.substring(API.length());
    if (name.equals("fleet")) {
      require("GET", request);
      return Responses.json(200, Overview.of(seawall, token != null));
    }
    Function<Arguments, Object> action = actions.named(name);
    require("POST", request);
    authorise(request);
    return Responses.json(200, run(name, action, Arguments.of(request)));
  }

  /**
   * Another site cannot make a browser send the token's header, even if it knew the token, unless
   * the server allows it by CORS. The browser's own word on the request's origin covers that case.
   */
  private void authorise(Request request) {
    if (token == null) {
      throw new Refused(
          403,
          "Actions are off. Turn them on with Console.withActions(token), or in Spring with"
              + " seawall.console.actions and seawall.console.token.");
    }
    String site = request.header().apply("Sec-Fetch-Site");
    if (site != null && !site.equals("same-origin")) {
      throw new Refused(403, "Actions are not taken from other sites. Use the console's page.");
    }
    if (!token.matches(request.header().apply(Token.HEADER))) {
      throw new Refused(403, "The token is missing or wrong. Send it as " + Token.HEADER + ".");
    }
  }

  private static Object run(String name, Function<Arguments, Object> action, Arguments arguments) {
    try {
      Object result = action.apply(arguments);
      // Keys and callers can be secrets, so they stay out of the log.
      LOG.info("Console action: {}{}", name, arguments.has("cache") ? " " + arguments.cache() : "");
      return result;
    } catch (IllegalArgumentException e) {
      throw new Refused(400, String.valueOf(e.getMessage()));
    } catch (IllegalStateException e) {
      throw new Refused(409, String.valueOf(e.getMessage()));
    }
  }

  private static void require(String method, Request request) {
    if (!request.method().equals(method)) {
      throw new Refused(405, "Use " + method + " here.", Map.of("Allow", method));
    }
  }
}
