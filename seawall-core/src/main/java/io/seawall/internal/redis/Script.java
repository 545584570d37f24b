package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.codec.Base16;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Lua script. Each call is for one key, so it works unchanged on Cluster and behind proxies. It
 * may use the definitions in {@code prelude.lua}.
 *
 * <p>The script's return values come back as a flat list, starting with an echo of its last
 * argument. The {@link Batch} puts a serial number there and so notices a reply that belongs to
 * another command.
 */
public final class Script {
  private static final String WRAPPER =
      """
      %s
      local function main()
      %s
      end
      return {ARGV[#ARGV], main()}
      """;

  /** Blanked, because proxies that check a script's text do not all know a comment from code. */
  private static final Pattern COMMENT = Pattern.compile("(?m)(^| )--.*$");

  private static final Pattern CALL = Pattern.compile("redis\\.call\\('(\\w+)'");

  final byte[] source;
  final byte[] digest;
  final boolean takesManyKeys;
  private final Map<Set<OptionalCommand>, Script> variants = new ConcurrentHashMap<>();

  /**
   * Joins resource files in the package of {@code owner}: shared definitions first, then the body.
   */
  public Script(Class<?> owner, String... files) {
    this(wrap(owner, files), false);
  }

  /**
   * A script whose calls may be merged into one command. It then gets the keys and the arguments of
   * all, one after the other, and must return equally many values for each. A failure fails all.
   */
  public static Script forManyKeys(Class<?> owner, String... files) {
    return new Script(wrap(owner, files), true);
  }

  private Script(String text, boolean takesManyKeys) {
    this.takesManyKeys = takesManyKeys;
    source = text.getBytes(UTF_8);
    digest = Base16.digest(source).getBytes(UTF_8);
  }

  /** This script with an error in place of each {@code redis.pcall} of these commands. */
  Script without(Set<OptionalCommand> refused) {
    return refused.isEmpty() ? this : variants.computeIfAbsent(refused, this::leaveOut);
  }

  /** The command that this line calls. Redis names only the line when it refuses one. */
  @Nullable String commandAt(int line) {
    String text = new String(source, UTF_8).lines().skip(line - 1L).findFirst().orElse("");
    Matcher call = CALL.matcher(text);
    return call.find() ? call.group(1) : null;
  }

  private Script leaveOut(Set<OptionalCommand> refused) {
    String text = new String(source, UTF_8);
    for (OptionalCommand command : refused) {
      text = text.replace("redis.pcall('" + command + "'", "refused(nil");
    }
    return new Script(text, takesManyKeys);
  }

  private static String wrap(Class<?> owner, String... files) {
    String text = WRAPPER.formatted(read(Script.class, "prelude.lua"), read(owner, files));
    return COMMENT.matcher(text).replaceAll("");
  }

  private static String read(Class<?> owner, String... files) {
    StringBuilder text = new StringBuilder();
    for (String file : files) {
      try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(file), file)) {
        text.append(new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return text.toString();
  }
}
