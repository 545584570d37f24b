package io.seawall.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. Both programs are named by path, so Selenium downloads nothing. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--force-prefers-reduced-motion",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1440,900");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  void open(ConsoleServer server) {
    driver.get("about:blank");
    complaints();
    driver.get(server.uri().toString());
  }

  String text(String selector) {
    return driver.findElement(By.cssSelector(selector)).getText();
  }

  void shows(String selector, String... texts) {
    Node.eventually(() -> assertThat(text(selector)).contains(texts));
  }

  /** A dialog that has just opened takes no click. */
  void click(String selector) {
    Node.eventually(() -> assertThat(driver.findElements(By.cssSelector(".opening"))).isEmpty());
    driver.findElement(By.cssSelector(selector)).click();
  }

  /** Types into whatever has the focus. */
  void type(CharSequence... keys) {
    driver.switchTo().activeElement().sendKeys(keys);
  }

  /** Runs the body of an async function in the page. */
  Object run(String script, Object... arguments) {
    return driver.executeScript("return (async () => {" + script + "})()", arguments);
  }

  /** A script of the tests' resources. */
  static String script(String name) throws IOException {
    try (InputStream file = Browser.class.getResourceAsStream("/scripts/" + name)) {
      return new String(file.readAllBytes(), UTF_8);
    }
  }

  void emulate(int width, String colours) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
  }

  /** Errors of scripts and breaches of the page's policy, since the last call. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.matches(".*/api/.* Failed to load resource.*"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static File onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(names[0] + " is missing. ./dev test installs it."));
  }
}
