package io.seawall.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.lab.RedisServer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java in docs/console.md compiles and runs. */
class GuideTest {
  private static final String FRAME =
      """
      import io.seawall.*;
      import io.seawall.console.*;

      public class Example {
        public static void run(String redisUri, String token) { %s }
      }
      """;

  @Test
  void theExampleRuns(@TempDir Path folder) throws Exception {
    String block =
        Files.readString(Path.of("../docs/console.md")).split("```java")[1].split("```")[0];
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            FRAME.formatted(block.replace("\"redis://localhost:6379\"", "redisUri")));
    String[] options = {
      "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options)).isZero();

    try (RedisServer redis = RedisServer.start();
        URLClassLoader classes =
            new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      classes
          .loadClass("Example")
          .getMethod("run", String.class, String.class)
          .invoke(null, redis.uri(), Node.TOKEN);
    }
  }
}
