package io.seawall;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.lab.RedisServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java in the manual compiles and runs, and the manual's links lead somewhere. */
class DocumentationTest {
  private static final Path ROOT = Path.of("..");

  /** A block that begins with an annotation is for Spring, and the starter's tests run it. */
  private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(?!@)(.*?)```");

  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  /** The tests of their own modules hold these pages to code that they run. */
  private static final Set<String> TESTED_ELSEWHERE =
      Set.of("console.md", "spring.md", "spring-settings.md");

  /** What the examples take for granted. Each becomes the body of a method. */
  private static final String FRAME =
      """
      import io.lettuce.core.*;
      import io.seawall.*;
      import io.seawall.monitor.*;
      import java.io.File;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.stream.*;

      public class Examples {
        public record Product(long id, String name) {
          static final Product UNAVAILABLE = new Product(0, "unavailable");
        }

        static class Repository {
          final Map<Long, Product> rows = new ConcurrentHashMap<>(Map.of(42L, new Product(42, "Kettle")));

          Product findOrNull(long id) { return rows.get(id); }
          Map<Long, Product> findAll(Set<Long> ids) { return rows; }
          List<Product> findPage(int page) { return List.copyOf(rows.values()); }
          Stream<Long> streamAllIds() { return rows.keySet().stream(); }
          void save(Product product) { rows.put(product.id(), product); }
        }

        static final Repository repository = new Repository();
        static final Product changed = new Product(42, "Teapot");

        %s
      }
      """;

  @Test
  void everyJavaBlockRuns(@TempDir Path folder) throws Exception {
    List<String> methods = new ArrayList<>();
    for (Path page : pages()) {
      if (!TESTED_ELSEWHERE.contains(page.getFileName().toString())) {
        for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
          String body = block.group(1).replace("\"redis://localhost:6379\"", "redisUri");
          methods.add(
              "public static void example%d(String redisUri) throws Exception { // %s%n%s}"
                  .formatted(methods.size(), page.getFileName(), body));
        }
      }
    }
    assertThat(methods).hasSizeGreaterThan(5);
    compile(
        Files.writeString(
            folder.resolve("Examples.java"), FRAME.formatted(String.join("\n", methods))));

    try (RedisServer redis = RedisServer.start();
        URLClassLoader classes =
            new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      for (int i = 0; i < methods.size(); i++) {
        classes
            .loadClass("Examples")
            .getMethod("example" + i, String.class)
            .invoke(null, redis.uri());
        redis.call("FLUSHALL");
      }
    }
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    for (Path page : pages()) {
      assertThat(LINK.matcher(Files.readString(page)).results())
          .as("links in %s", page)
          .allSatisfy(
              link -> {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).exists();
                if (!link.group(2).isEmpty()) {
                  assertThat(anchors(target)).as("in %s", target).contains(link.group(2));
                }
              });
    }
  }

  /** The page's headings, as GitHub names them. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(Files.readString(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(text -> text.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static void compile(Path source) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String classPath = System.getProperty("java.class.path");
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, "-proc:none", "-cp", classPath, source.toString());
    assertThat(status).as("%s", messages).isZero();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      Stream<Path> pages = docs.filter(file -> file.toString().endsWith(".md")).sorted();
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md"), ROOT.resolve("README.zh-CN.md")), pages)
          .toList();
    }
  }
}
