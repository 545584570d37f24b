package io.seawall.conflicts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Seawall;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Core's jar holds its private libraries under names that no application's copy has. */
class RelocationTest {
  private static final String SHADED = "io.seawall.internal.shaded.";
  private static final Pattern ORIGINAL_PACKAGE =
      Pattern.compile(
          "(com.esotericsoftware|org.objenesis|io.github.\\w+4j|com.dynatrace|inet.ipaddr)[./]");

  private static Map<String, byte[]> core;

  @BeforeAll
  static void readJar() throws Exception {
    core = Jars.filesBeside(Seawall.class);
  }

  @ParameterizedTest
  @CsvSource({
    "com.dynatrace.hash4j.hashing.Hashing, hash4j-0.18.0.jar",
    "com.esotericsoftware.kryo.Kryo, kryo-4.0.2.jar",
    "inet.ipaddr.IPAddress, ipaddress-5.3.0.jar",
    "io.github.bucket4j.Bucket, bucket4j-core-7.6.0.jar",
    "io.github.resilience4j.circuitbreaker.CircuitBreaker, resilience4j-circuitbreaker-2.2.0.jar",
    "io.github.resilience4j.ratelimiter.RateLimiter, resilience4j-ratelimiter-2.2.0.jar"
  })
  void theApplicationGetsTheVersionThatItChose(Class<?> type, String jar) throws Exception {
    assertThat(Jars.of(type)).hasName(jar);
  }

  @Test
  void everyFileHasANameOfSeawalls() {
    assertThat(core.keySet())
        .filteredOn(name -> !name.matches("(META-INF/versions/\\d+/)?io/seawall/.*"))
        .allMatch(
            name -> name.matches("META-INF/(MANIFEST.MF|LICENSE|(licenses|maven)/.*seawall.*)"));
  }

  @Test
  void noClassNamesAnOriginalPackage() {
    assertThat(core.keySet())
        .filteredOn(name -> name.endsWith(".class"))
        .isNotEmpty()
        .noneMatch(name -> ORIGINAL_PACKAGE.matcher(text(name)).find());
  }

  @Test
  void theClassesForNewerJavaStayInUse() {
    assertThat(text("META-INF/MANIFEST.MF")).contains("Multi-Release: true");
    assertThat(core.keySet())
        .filteredOn(name -> name.startsWith("META-INF/versions/"))
        .anyMatch(name -> core.containsKey(name.replaceFirst("META-INF/versions/\\d+/", "")));
  }

  @Test
  void aLibraryFindsItsMessages() throws Exception {
    Object failure =
        Class.forName(SHADED + "ipaddr.AddressStringException")
            .getConstructor(String.class)
            .newInstance("ipaddress.error.empty");

    assertThat((Throwable) failure).message().isNotBlank().doesNotContain("ipaddress.");
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void kryosPropertyKeepsItsName(boolean unsafe) throws Exception {
    URL[] jar = {Jars.of(Seawall.class).toURI().toURL()};
    System.setProperty("kryo.unsafe", String.valueOf(unsafe));
    try (var loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      Class<?> util = loader.loadClass(SHADED + "esotericsoftware.kryo.util.Util");

      assertThat(util.getField("unsafe").get(null)).isEqualTo(unsafe);
    } finally {
      System.clearProperty("kryo.unsafe");
    }
  }

  private static String text(String file) {
    return new String(core.get(file), ISO_8859_1);
  }
}
