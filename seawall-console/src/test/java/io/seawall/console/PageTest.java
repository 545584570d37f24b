package io.seawall.console;

import static io.seawall.console.Browser.script;
import static io.seawall.console.Node.TOKEN;
import static io.seawall.console.Node.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The page in Chromium, served by one node of two. The other has all the traffic. */
class PageTest {
  private static final String KEY = "<img src=x onerror=alert(1)>\"'&amp;";
  private static final String CALLER = "user:<script>alert(2)</script>";
  private static final ScheduledExecutorService TRAFFIC = Executors.newScheduledThreadPool(1);

  private static RedisServer redis;
  private static Node here;
  private static Node there;
  private static Browser browser;

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
    here = new Node(redis.uri(), "shop", "here");
    there = new Node(redis.uri(), "shop", "<i>there</i>");
    there.seawall.callers().ban("user:" + "long".repeat(25));
    TRAFFIC.scheduleWithFixedDelay(
        () -> IntStream.range(0, 5).forEach(i -> there.pages.get(KEY)),
        0,
        10,
        TimeUnit.MILLISECONDS);
    browser = new Browser();
  }

  @AfterEach
  void theBrowserHasNoComplaints() {
    assertThat(browser.complaints()).isEmpty();
  }

  @AfterAll
  static void stop() {
    TRAFFIC.shutdownNow();
    browser.close();
    there.close();
    here.close();
    redis.close();
  }

  @Test
  void itShowsAnotherNodesTrafficWithMarkupAsTextAtAnyWidth() {
    there.seawall.callers().ban(CALLER);
    browser.open(here.server);

    browser.shows("#nodes", "here", "<i>there</i>");
    browser.shows("#hot-keys", KEY);
    browser.shows("#bans", CALLER);
    browser.shows("#caches", "products", "Ready");
    browser.shows("#hit-chart", "100%");
    eventually(() -> assertThat(browser.text("#flow")).containsPattern("[1-9][0-9]+ answered"));
    assertThat(browser.run("return document.querySelector('main :is(img, script, i)')")).isNull();

    for (int width : new int[] {320, 800, 1440}) {
      browser.emulate(width, "light");
      String overflow =
          "const page = document.documentElement; return page.scrollWidth - page.clientWidth";
      eventually(() -> assertThat(browser.run(overflow)).as("at %d px", width).isEqualTo(0L));
    }
  }

  @Test
  void anOperatorLooksAtAHotKeyByKeyboard() {
    browser.open(here.server);
    browser.shows("#hot-keys", KEY);
    browser.run("document.querySelector('#hot-keys button').focus()");
    String before = browser.text("#nodes");
    eventually(() -> assertThat(browser.text("#nodes")).as("redrawn").isNotEqualTo(before));

    browser.type(Keys.ENTER);
    browser.type("not-the-token", Keys.ENTER);
    browser.shows("#outcome", "token is missing or wrong");
    browser.type(Keys.chord(Keys.CONTROL, "a"), TOKEN, Keys.ENTER);
    browser.shows("#outcome", "Page " + KEY);

    browser.type(Keys.ESCAPE);
    assertThat(browser.run("return document.activeElement.textContent")).isEqualTo("Look");
    assertThat(browser.run("return localStorage.length + sessionStorage.length")).isEqualTo(0L);
  }

  @Test
  void anOperatorBansAndBypasses() {
    browser.open(here.server);
    browser.shows("#caches", "products");

    browser.click("[data-action=ban]");
    browser.type("203.0.113.0/24", Keys.TAB, Keys.TAB, TOKEN, Keys.ENTER);
    browser.shows("#outcome", "Banned 203.0.113.0/24 for 1 h");
    assertThat(here.seawall.callers().admit("203.0.113.9").retryAfter()).isPositive();
    browser.click("#close");

    browser.click("[aria-label='Bypass: products']");
    browser.click("#confirm");
    browser.shows("#caches", "Bypassed for");
    browser.shows("#verdict", "Bypass");
    browser.click("#close");
    browser.click("[aria-label='End bypass: products']");
    browser.click("#confirm");
    browser.shows("#outcome", "Ended the bypass of products");
    browser.shows("#recent-actions", "Banned 203.0.113.0/24", "Bypassed products for 1 min");
  }

  @Test
  void aSearchOfAllCachesOffersInvalidateAndAnEditDropsTheOutcome() {
    there.products.get(7L);
    browser.open(here.server);
    browser.shows("#caches", "products");

    browser.click(".heading [data-action=look]");
    browser.type("7", Keys.TAB, TOKEN, Keys.ENTER);
    browser.shows("#outcome", "Teapot 7");
    browser.click("#outcome button");
    browser.click("#confirm");
    browser.shows("#outcome", "Invalidated \"7\" in products. Redis held it.");

    browser.click("[name=cache] [value=pages]");
    assertThat(browser.text("#outcome")).isEmpty();
    browser.click("#confirm");
    browser.shows("#outcome", "Neither this node nor Redis held it");
    browser.click("[name=key]");
    browser.type("7");
    assertThat(browser.text("#outcome")).isEmpty();

    browser.click("#close");
    browser.click("[data-action=invalidate-tag]");
    browser.type("shelf:9", Keys.ENTER);
    browser.shows("#outcome", "Invalidated the tag \"shelf:9\"");
  }

  @Test
  void aDoubleTapConfirmsNothingAndALostAnswerIsCalledThat() throws IOException {
    browser.open(here.server);
    browser.shows("#caches", "pages");

    assertThat(browser.run(script("double-tap.js"), TOKEN)).isEqualTo(List.of());

    // The node gets the request, and the page no answer.
    browser.run(
        """
        const send = window.fetch;
        window.fetch = (path, options) =>
          send(path, options).then((answer) => (options.method ? Promise.reject(new TypeError()) : answer));
        """);
    browser.click("#confirm");
    browser.shows("#outcome", "may have been carried out");
    browser.shows("#recent-actions", "Cleared pages");
  }

  @Test
  void aDatabaseThatHangsIsNamedAndTheRecoveryToo() {
    try (Node node = new Node(redis.uri(), "hanging", "patient")) {
      browser.open(node.server);
      browser.shows("#verdict", "Calm");

      node.databaseAnswers = new CompletableFuture<>();
      try {
        IntStream.range(0, 200).forEach(i -> node.pages.getAsync("page " + i % 4));
        browser.shows("#verdict", "Database down", "The oldest has run for");
        browser.shows("#flow", "one running for");
        browser.shows("#alerts", "breaker is open");
        assertThat(browser.text("#flow")).doesNotContain("0 ms each");
      } finally {
        node.databaseAnswers.complete(null);
      }

      browser.shows("#verdict", "Recovering", "breaker was open");
      assertThat(browser.text("body")).contains("Breaker closed").doesNotContain("is open");
    }
  }

  @Test
  void itSaysWhenRedisTheDatabaseAndItsOwnNodeAreLost() {
    try (FaultProxy proxy = FaultProxy.to(redis.port());
        Node node = new Node(proxy.uri(), "stormy", "lonely")) {
      browser.open(node.server);
      browser.shows("#verdict", "Calm");

      proxy.cut();
      browser.shows("#verdict", "Redis down");
      browser.shows("#notices", "sees only one node, lonely");
      browser.click("[aria-label='Invalidate: pages']");
      browser.type("home", Keys.TAB, TOKEN, Keys.ENTER);
      browser.shows("#outcome", "Redis could not be asked", "only when it is back");
      browser.click("#close");
      browser.click(".heading [data-action=look]");
      browser.click("[name=cache] [value=pages]");
      browser.click("#confirm");
      browser.shows("#outcome", "Redis could not be asked");
      browser.click("#close");

      node.databaseDown = true;
      IntStream.range(0, 30).forEach(i -> catchThrowable(() -> node.pages.get("page " + i)));
      browser.shows("#verdict", "Database down", "probes");

      node.server.close();
      browser.shows("#notices", "lost its node");
      browser.shows("#verdict", "No news");
      assertThat(browser.text("#health")).isEqualTo("State unknown");
    }
  }

  @Test
  void withoutActionsThereAreNoButtons() {
    try (Seawall seawall = Seawall.builder().build();
        ConsoleServer server = Console.of(seawall).listen(0)) {
      seawall.cache("names", Long.class, String.class).build(id -> "Kettle");
      browser.open(server);

      browser.shows("body", "Actions are off", "No Redis", "names", "Limits on callers are off");
      assertThat(browser.text("main")).doesNotContain("Clear", "Look", "NaN", "undefined");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dark", "light"})
  void everyColourOfTextStandsOutOnEveryGround(String colours) throws IOException {
    browser.open(here.server);
    browser.emulate(1440, colours);
    assertThat(browser.run(script("contrast.js"))).isEqualTo(List.of());
  }

  /** The recordings are of the shop, by {@code src/test/record}. */
  @Test
  void eachRecordedStormHasItsVerdictsFromItsStartUntilCalm() throws IOException {
    browser.open(here.server);

    assertThat(verdictsOn("breakdown")).isEqualTo("Calm, Breakdown, Recovering, Calm");
    assertThat(verdictsOn("penetration")).isEqualTo("Calm, Penetration, Recovering, Calm");
    assertThat(verdictsOn("avalanche")).isEqualTo("Calm, Avalanche, Recovering, Calm");
    assertThat(verdictsOn("cold-avalanche")).isEqualTo("Warming up, Avalanche, Recovering, Calm");
    assertThat(verdictsOn("redis-down")).isEqualTo("Calm, Redis down, Recovering, Calm");
    assertThat(verdictsOn("database-down")).isEqualTo("Calm, Database down, Recovering, Calm");
    assertThat(verdictsOn("postgres-stopped")).isEqualTo("Calm, Database down, Recovering, Calm");
    assertThat(verdictsOn("bypass")).isEqualTo("Calm, Bypass, Recovering, Calm");
    assertThat(verdictsOn("clear")).isEqualTo("Calm");
    // The storm is on the node that is killed.
    assertThat(verdictsOn("node-killed")).isEqualTo("Calm, Breakdown, Node lost");
  }

  private static Object verdictsOn(String recording) throws IOException {
    String name = "/recordings/" + recording + ".jsonl.gz";
    try (InputStream file = new GZIPInputStream(PageTest.class.getResourceAsStream(name))) {
      return browser.run(
          script("reports.js") + script("replay.js"), new String(file.readAllBytes(), UTF_8));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rates.js", "storms.js", "tables.js"})
  void madeUpReportsAreReadRightly(String cases) throws IOException {
    browser.open(here.server);
    assertThat(browser.run(script("reports.js") + script(cases))).isEqualTo(List.of());
  }
}
