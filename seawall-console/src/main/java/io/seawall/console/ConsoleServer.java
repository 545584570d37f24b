package io.seawall.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seawall.console.Console.Request;
import io.seawall.console.Console.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** A {@link Console} on the JDK's HTTP server, which only this machine can reach. */
public final class ConsoleServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int THREADS = 4;

  /** With any port, because a tunnel may have another. */
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private final Console console;
  private final HttpServer server;
  private final ExecutorService threads;

  ConsoleServer(Console console, int port) {
    this.console = console;
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "The console cannot listen on port " + port + ". Choose another, or 0 for any.", e);
    }
    threads = Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "seawall-console"));
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** The page's address. */
  public URI uri() {
    return URI.create("http://" + LOOPBACK + ":" + server.getAddress().getPort() + "/");
  }

  /** Frees the port and the threads. */
  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response =
          answer(
              new Request(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI().getRawPath(),
                  exchange.getRequestHeaders()::getFirst,
                  exchange.getRequestBody(),
                  exchange.getRemoteAddress().getAddress().getHostAddress()));
      response.headers().forEach(exchange.getResponseHeaders()::set);
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(response.status(), -1);
      } else {
        byte[] body = response.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(response.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  /** A site that points its own name at 127.0.0.1 would otherwise count as the page's origin. */
  private Response answer(Request request) throws IOException {
    String host = request.header().apply("Host");
    return host != null && LOOPBACK_HOST.matcher(host).matches()
        ? console.handle(request)
        : new Refused(403, "Open the console as localhost or " + LOOPBACK + ".").response();
  }
}
