package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.codec.Base16;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/**
 * A Lua script. Each call is for one key, so it works unchanged on Cluster and behind proxies.
 *
 * <p>The script's return values come back as a list, starting with an echo of its last argument.
 * The {@link Batch} puts a serial number there and so notices a reply that belongs to another
 * command.
 */
public final class Script {
  /** Before Redis 5 a script has to ask before it may both read the time and write. */
  private static final String WRAPPER =
      """
      if redis.replicate_commands then redis.replicate_commands() end
      local function main()
      %s
      end
      return {ARGV[#ARGV], main()}
      """;

  final byte[] source;
  final byte[] digest;
  final boolean takesManyKeys;

  /**
   * Joins resource files in the package of {@code owner}: shared definitions first, then the body.
   */
  public Script(Class<?> owner, String... files) {
    this(owner, false, files);
  }

  /**
   * A script whose calls may be merged into one command. It then gets the keys and the arguments of
   * all, one after the other, and must return equally many values for each. A failure fails all.
   */
  public static Script forManyKeys(Class<?> owner, String... files) {
    return new Script(owner, true, files);
  }

  private Script(Class<?> owner, boolean takesManyKeys, String... files) {
    this.takesManyKeys = takesManyKeys;
    StringBuilder body = new StringBuilder();
    for (String file : files) {
      try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(file), file)) {
        body.append(new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    source = WRAPPER.formatted(body).getBytes(UTF_8);
    digest = Base16.digest(source).getBytes(UTF_8);
  }
}
