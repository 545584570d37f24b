package io.seawall.cli;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.cli.invalidate.Announcer;
import io.seawall.cli.invalidate.Inbox;
import io.seawall.cli.invalidate.KeyType;
import io.seawall.cli.text.CommandException;
import io.seawall.cli.text.Lines.Line;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code invalidate} subcommand. */
@Command(
    name = "invalidate",
    description = "Tells every node that rows were inserted, updated or deleted.",
    sortOptions = false,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Redis acknowledged everything",
      "1:Redis stopped acknowledging",
      "2:the command could not run",
      "3:some lines were no keys, and Redis acknowledged the rest"
    })
final class InvalidateCommand implements Callable<Integer> {
  private static final int UNACKNOWLEDGED = 1;
  private static final int BAD_LINES = 3;
  private static final int LONGEST_QUOTE = 60;

  @Mixin RedisOptions redis = new RedisOptions();

  @Option(
      names = "--cache",
      paramLabel = "NAME",
      description = "The cache's name. Required without --tag.")
  String cacheName = "";

  @Option(
      names = "--key-type",
      paramLabel = "TYPE",
      description =
          "The Java type of the keys, required for them: long, int, short, string, uuid, boolean,"
              + " bigint, decimal, date, datetime or instant. args:TYPE,TYPE is a @Cacheable method's"
              + " arguments and list:TYPE,TYPE a List, with tabs between the parts. encoded is what"
              + " a KeyEncoder returns.")
  @Nullable String keyType;

  @Option(names = "--clear", description = "Drop every key of the cache.")
  boolean clear;

  @Option(
      names = "--clear-on",
      paramLabel = "LINE",
      description = "A line that is no key, but drops every key, as after a TRUNCATE.")
  @Nullable String clearOn;

  @Option(
      names = "--tag",
      paramLabel = "TAG",
      description = "Drop the entries with this tag, in every cache. Repeat it for more.")
  List<String> tags = List.of();

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description = "The tenant whose keys, tags or clear it is.")
  @Nullable String tenant;

  @Option(
      names = "--source-lag",
      paramLabel = "SECONDS",
      description = "The cache's sourceLag. Default: ${DEFAULT-VALUE}.")
  int sourceLag = 5;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "How long Redis may be away, as in a failover. Default: ${DEFAULT-VALUE}.")
  int waitSeconds = 60;

  @Option(
      names = "--ack",
      description = "After each batch, print the number of the last line that is dealt with.")
  boolean ack;

  @Parameters(paramLabel = "KEY", description = "Default: one a line on standard input.")
  List<String> arguments = new ArrayList<>();

  @Spec CommandSpec spec = CommandSpec.create();

  private final Map<String, String> environment;
  private final InputStream in;
  private long invalidated;
  private long refused;

  InvalidateCommand(Map<String, String> environment, InputStream in) {
    this.environment = environment;
    this.in = in;
  }

  @Override
  public Integer call() throws InterruptedException {
    checkOptions();
    if (!tags.isEmpty()) {
      return invalidateTags();
    } else if (keyType == null) {
      return clearCache();
    }
    KeyType type = KeyType.named(keyType);
    boolean acknowledged;
    try (Announcer announcer = connect()) {
      var cache = cache(announcer, type::applyTo);
      acknowledged =
          arguments.isEmpty()
              ? follow(announcer, cache, type)
              : send(announcer, cache, type, argumentLines());
    }
    say("keys of type %s invalidated in '%s': %d", keyType, cacheName, invalidated);
    if (!acknowledged) {
      return UNACKNOWLEDGED;
    }
    return refused > 0 ? BAD_LINES : 0;
  }

  private void checkOptions() {
    if (sourceLag < 0 || waitSeconds < 1) {
      throw new CommandException("--source-lag must be zero or more, and --wait at least 1");
    } else if (tags.isEmpty()) {
      checkCacheOptions();
    } else if (!cacheName.isEmpty()
        || clear
        || clearOn != null
        || keyType != null
        || !arguments.isEmpty()) {
      throw new CommandException("a tag reaches every cache; give --tag without a cache or keys");
    }
  }

  private void checkCacheOptions() {
    if (cacheName.isBlank()) {
      throw new CommandException("name the cache with --cache NAME, or give --tag TAG");
    } else if (clear && (keyType != null || !arguments.isEmpty())) {
      throw new CommandException(
          "--clear drops every key; leave out it, or the keys and their type");
    } else if (!clear && keyType == null) {
      throw new CommandException(
          "42, 42L and \"42\" are different keys; give the cache's own type, as in --key-type long,"
              + " int or string");
    }
  }

  private Announcer connect() {
    Announcer announcer =
        new Announcer(redis.startNode(environment, tenant), Duration.ofSeconds(waitSeconds));
    // Only a warning, because entries outlive their nodes, and a node may build a cache late.
    List<String> inUse = announcer.cachesInUse();
    if (inUse.isEmpty()) {
      say("no node reports a cache in '%s'; if one should, check --namespace", redis.namespace);
    } else if (tags.isEmpty() && !inUse.contains(cacheName)) {
      say("no node reports '%s', only %s; if one should, check --cache", cacheName, inUse);
    }
    return announcer;
  }

  private GuardedCache<Object, ?> cache(
      Announcer announcer, Consumer<CacheBuilder<Object, ?>> keys) {
    return announcer.cache(
        cacheName, keys.andThen(cache -> cache.sourceLag(Duration.ofSeconds(sourceLag))));
  }

  private int invalidateTags() throws InterruptedException {
    try (Announcer announcer = connect()) {
      if (!announcer.invalidateTags(tags)) {
        say("Redis has not acknowledged the tags: %s", announcer.trouble());
        return UNACKNOWLEDGED;
      }
    } catch (IllegalArgumentException badTag) {
      throw new CommandException(String.valueOf(badTag.getMessage()));
    }
    say("tags invalidated: %d", tags.size());
    return 0;
  }

  private int clearCache() throws InterruptedException {
    try (Announcer announcer = connect()) {
      if (!announcer.clear(cache(announcer, cache -> {}))) {
        say("Redis has not acknowledged the clear: %s", announcer.trouble());
        return UNACKNOWLEDGED;
      }
    }
    say("cleared '%s'", cacheName);
    return 0;
  }

  private boolean follow(Announcer announcer, GuardedCache<Object, ?> cache, KeyType type)
      throws InterruptedException {
    try (Inbox inbox = Inbox.of(in)) {
      for (List<Line> batch = inbox.take(); !batch.isEmpty(); batch = inbox.take()) {
        if (!send(announcer, cache, type, batch)) {
          return false;
        }
      }
      return true;
    }
  }

  private boolean send(
      Announcer announcer, GuardedCache<Object, ?> cache, KeyType type, List<Line> batch)
      throws InterruptedException {
    List<List<Object>> meanings = new ArrayList<>();
    boolean clears = false;
    for (Line line : batch) {
      try {
        if (line.tooLong()) {
          refuse(
              line, "it is over " + Inbox.MAX_LINE_LENGTH + " characters; put one key on a line");
        } else if (line.text().strip().equals(clearOn)) {
          clears = true;
        } else if (!line.text().isBlank()) {
          meanings.add(type.read(line.text()));
        }
      } catch (IllegalArgumentException e) {
        refuse(line, String.valueOf(e.getMessage()));
      }
    }
    if ((clears && !announcer.clear(cache))
        || !announcer.invalidate(cache, meanings.stream().flatMap(List::stream).toList())) {
      say(
          "Redis has not acknowledged %s and later ones, so send them again: %s",
          place(batch.get(0)), announcer.trouble());
      return false;
    }
    invalidated += meanings.size();
    if (ack) {
      spec.commandLine().getOut().println(batch.get(batch.size() - 1).number());
    }
    return true;
  }

  private List<Line> argumentLines() {
    return IntStream.range(0, arguments.size())
        .mapToObj(
            i ->
                new Line(
                    i + 1, arguments.get(i), arguments.get(i).length() > Inbox.MAX_LINE_LENGTH))
        .toList();
  }

  /** The line is quoted, because a pipe keeps no copy. It may be a URI in the wrong place. */
  private void refuse(Line line, String reason) {
    refused++;
    String quote = new Passwords(line.text()).hideIn(line.text()).replaceAll("\\p{Cc}", "?");
    say("%s, '%." + LONGEST_QUOTE + "s', is skipped: %s", place(line), quote, reason);
  }

  private String place(Line line) {
    return (arguments.isEmpty() ? "line " : "key ") + line.number();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void say(String format, Object... values) {
    spec.commandLine().getErr().println("seawall: " + format.formatted(values));
  }
}
