package io.seawall.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a {@link RestrictedEndpoint} does to scripts and their replies. */
final class ScriptRules {
  private static final Pattern FORBIDDEN_TEXT =
      Pattern.compile(
          "(?<![.\\w])unpack\\b|PUBLISH"
              + "|redis\\.p?call\\((?!'(TIME|INFO)'|'\\w+',\\s*KEYS\\[\\w+]).*");

  private final Set<Restriction> restrictions;

  /** The digest of each changed script, by that of the client's. */
  private final Map<String, String> digests = new ConcurrentHashMap<>();

  ScriptRules(Set<Restriction> restrictions) {
    this.restrictions = restrictions;
  }

  /** The error for an {@code EVAL} or {@code EVALSHA}, or null if it may run. */
  @Nullable String refusalOf(List<byte[]> request) {
    int keys = Integer.parseInt(Resp.text(request.get(2)));
    if (keys == 0) {
      return "ERR a script must name a key";
    }
    if (restrictions.contains(Restriction.ONE_SLOT_SCRIPTS)
        && request.subList(3, 3 + keys).stream().map(Shards::slotOf).distinct().count() > 1) {
      return "CROSSSLOT Keys in request don't hash to the same slot";
    }
    Matcher forbidden = FORBIDDEN_TEXT.matcher(Resp.text(request.get(1)));
    return restrictions.contains(Restriction.CHECKS_SCRIPT_TEXT) && forbidden.find()
        ? "ERR bad lua script for redis cluster: " + forbidden.group()
        : null;
  }

  /** The source or digest that the shard gets. */
  String forShard(String script, boolean isDigest) {
    if (isDigest || !restrictions.contains(Restriction.ALWAYS_REPLICATES)) {
      return digests.getOrDefault(script, script);
    }
    String changed = script.replace("redis.set_repl", "redis.no_such_function");
    digests.put(digest(script), digest(changed));
    return changed;
  }

  byte[] forClient(Resp.Message reply) {
    return restrictions.contains(Restriction.NUMBERS_AS_TEXT) && !reply.isError()
        ? Resp.reply(numbersAsText(reply.value))
        : reply.bytes;
  }

  private static @Nullable Object numbersAsText(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(ScriptRules::numbersAsText).toList();
    }
    return value instanceof Long number ? Double.toString(number.doubleValue()) : value;
  }

  private static String digest(String script) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-1").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-1", e);
    }
  }
}
