package io.seawall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.CacheBuilder;
import io.seawall.KeyEncoder;
import io.seawall.Seawall;
import io.seawall.cli.text.CommandException;
import io.seawall.monitor.StoredEntry;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code get} subcommand. */
@Command(
    name = "get",
    description = "Shows what Redis holds for a key. It loads nothing.",
    sortOptions = false,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:there is a valid entry", "1:there is none", "2:the command could not run"})
final class GetCommand implements Callable<Integer> {
  private static final int NO_ENTRY = 1;
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}]");

  @Mixin RedisOptions redis = new RedisOptions();

  @Option(
      names = "--cache",
      paramLabel = "NAME",
      required = true,
      description = "The cache's name.")
  String cacheName = "";

  @Option(names = "--tenant", paramLabel = "NAME", description = "The tenant whose entry it is.")
  @Nullable String tenant;

  @Parameters(
      paramLabel = "KEY",
      description =
          "A number, a string, or the end of the entry's name in Redis, such as list(1,s:red).")
  String key = "";

  @Spec CommandSpec spec = CommandSpec.create();

  private final Map<String, String> environment;

  GetCommand(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() {
    if (cacheName.isBlank()) {
      throw new CommandException("name the cache with --cache NAME");
    }
    List<StoredEntry> entries;
    try (Seawall node = redis.startNode(environment, tenant)) {
      entries = find(node);
    } catch (IllegalStateException unreachable) {
      throw new CommandException(String.valueOf(unreachable.getMessage()));
    }
    if (entries.isEmpty()) {
      spec.commandLine()
          .getErr()
          .printf(
              "seawall: '%s' has no such entry in the namespace '%s'%n",
              cacheName, redis.namespace);
    }
    entries.forEach(this::print);
    return entries.stream().anyMatch(StoredEntry::valid) ? 0 : NO_ENTRY;
  }

  /** Any text may be a string key, also one that reads as the name of another. */
  private List<StoredEntry> find(Seawall node) {
    boolean encoded = key.startsWith("custom:");
    CacheBuilder<Object, String> cache = node.cache(cacheName, Object.class, String.class);
    if (encoded) {
      cache.keyEncoder(KeyEncoder.ofKeyAlone(unused -> new byte[0]));
    }
    cache.build(unused -> null);
    String owner = tenant == null ? "" : "@" + escape(tenant) + ":";
    List<StoredEntry> entries = new ArrayList<>();
    try {
      entries.addAll(node.monitor().stored(cacheName, owner + key));
    } catch (IllegalArgumentException noName) {
      if (encoded || key.matches("#[0-9a-f]{64}")) {
        throw new CommandException(String.valueOf(noName.getMessage()));
      }
    }
    return entries.isEmpty() && !encoded
        ? node.monitor().stored(cacheName, owner + "s:" + escape(key))
        : entries;
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private void print(StoredEntry entry) {
    line("key", entry.redisKey());
    line(
        "state",
        !entry.valid() ? "invalidated" : entry.expiresIn().isNegative() ? "stale" : "fresh");
    line("age", seconds(entry.age()));
    line(
        "lifetime",
        "%s, of which %s are left"
            .formatted(seconds(entry.age().plus(entry.expiresIn())), seconds(entry.expiresIn())));
    line("kept for", seconds(entry.keptFor()) + " more");
    line("size", entry.bytes() + " bytes");
    entry.tags().forEach(tag -> line("tag", tag));
    entry.reads().forEach(read -> line("reads", read));
    String unknown =
        entry.absent() ? "(no such row)" : "(cannot be shown without the application's classes)";
    line("value", entry.value() == null ? unknown : entry.value());
    spec.commandLine().getOut().println();
  }

  /** Stored text must not steer the terminal. */
  private void line(String label, String text) {
    String plain =
        CONTROL
            .matcher(text)
            .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
    spec.commandLine().getOut().printf("%-9s %s%n", label, plain);
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", Math.max(0, time.toMillis()) / 1000.0);
  }
}
