package io.seawall.benchmarks.client;

import io.seawall.benchmarks.report.Validity;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** The example shop in a process of its own, read over HTTP. */
public final class Shop implements Client {

  private static final Pattern ADDRESS = Pattern.compile("The shop is at (http://\\S+/products/)");
  private static final Pattern READING = Pattern.compile(ShopProbe.PREFIX + "(\\d+) (\\d+)");

  /** What the shop's jar lacks to run {@link ShopProbe} and {@link ShopOnRedis}. */
  private static final Pattern ADDED_JARS =
      Pattern.compile(".*(seawall-benchmarks|spring-(data-|oxm|context-support)).*");

  private final BufferedReader output;
  private final PrintWriter input;
  private final String products;

  private Shop(Site site, String... properties) {
    Process process;
    try {
      // Tomcat leaves its working directories behind.
      File scratch = Files.createTempDirectory("seawall-shop").toFile();
      site.own(scratch, FileSystemUtils::deleteRecursively);
      process =
          new ProcessBuilder(command(site, scratch, properties)).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    site.own(process, it -> it.destroyForcibly().onExit().join());
    output = process.inputReader(StandardCharsets.UTF_8);
    input = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    products = await(ADDRESS).group(1);
  }

  /** As it is shipped. */
  public static Shop onSeawall(Needs needs) {
    return new Shop(needs.site(), "--spring.main.sources=" + ShopProbe.class.getName());
  }

  public static Shop onRedisManager(Needs needs) {
    return new Shop(
        needs.site(),
        "--spring.main.sources=" + ShopProbe.class.getName() + "," + ShopOnRedis.class.getName());
  }

  private static List<String> command(Site site, File scratch, String... properties) {
    String added =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(ADDED_JARS.asMatchPredicate())
            .collect(Collectors.joining(","));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + scratch,
            "-Dloader.path=" + added,
            "-cp",
            System.getProperty("seawall.shop"),
            "org.springframework.boot.loader.launch.PropertiesLauncher",
            "--server.port=0",
            "--server.tomcat.max-keep-alive-requests=-1",
            "--logging.level.root=warn",
            "--spring.data.redis.url=" + site.uri(),
            "--seawall.redis.timeout=" + SeawallClient.REDIS_TIMEOUT,
            "--seawall.defaults.local-ttl=10m"));
    command.addAll(List.of(properties));
    return command;
  }

  /** Requests a product's page, and stands for it with the row of the same key. */
  @Override
  public Product get(String key) {
    long id = 1 + Catalogue.id(key);
    Validity.verify(page(id).contains("no. " + id + "<"), "a page shows its product");
    return Catalogue.product(key);
  }

  /** The JDK keeps the connection open for the next request. */
  private String page(long id) {
    try (InputStream body = URI.create(products + id).toURL().openStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Gauges gauges(Database unused) {
    input.println();
    Matcher reading = await(READING);
    return new Gauges(Long.parseLong(reading.group(1)), Long.parseLong(reading.group(2)));
  }

  private Matcher await(Pattern pattern) {
    StringBuilder said = new StringBuilder();
    for (Iterator<String> lines = output.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      Matcher matcher = pattern.matcher(line);
      if (matcher.find()) {
        return matcher;
      }
      said.append('\n').append(line);
    }
    throw new IllegalStateException("The shop has ended. It said:" + said);
  }
}
