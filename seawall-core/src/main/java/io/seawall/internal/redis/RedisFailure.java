package io.seawall.internal.redis;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command did not succeed. Unless Redis replied with an error, it may or may not have run. */
public final class RedisFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final String NOT_CONNECTED = "not connected";

  /** Errors which say that the server is not a working primary, whatever the command was. */
  private static final Set<String> UNUSABLE_SERVER_CODES =
      Set.of("READONLY", "MASTERDOWN", "LOADING", "BUSY", "CLUSTERDOWN", "NOAUTH");

  private static final Set<String> AUTH_ERROR_CODES = Set.of("NOAUTH", "WRONGPASS", "NOPERM");

  /**
   * Authentication and ACL errors that come as a plain ERR: from proxies, from older servers, and
   * out of scripts.
   */
  private static final Pattern AUTH_ERROR_TEXT =
      Pattern.compile(
          "^ERR (AUTH|Client sent AUTH|invalid password)"
              + "|The user executing the script|ACL failure in script");

  /** The words in which servers and proxies say that they do not offer a command. */
  private static final Pattern NOT_OFFERED =
      Pattern.compile(
          "(?i)unknown (redis )?(sub)?command|unknown sentinel|unsupported|not support|not allowed"
              + "|command.* disabled|bad lua script");

  private static final Pattern SCRIPT_LINE = Pattern.compile("user_script: ?([1-9]\\d{0,5})");

  /** Redis repeats the arguments of an unknown command, and those may be secret. */
  private static final Pattern ARGUMENTS = Pattern.compile("(?s),? with args beginning with.*");

  /** The command that got this error as its reply, if that is known. */
  private final @Nullable String command;

  RedisFailure(String message) {
    this(ARGUMENTS.matcher(message).replaceFirst(""), null);
  }

  /** An outage fails many commands a second, so no stack trace is captured. */
  private RedisFailure(String message, @Nullable String command) {
    super(message, null, false, false);
    this.command = command;
  }

  public static RedisFailure notConnected() {
    return new RedisFailure(NOT_CONNECTED);
  }

  /** The innermost cause, which is where Lettuce keeps the server's message. */
  public static RedisFailure of(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof RedisFailure known) {
      return known;
    }
    return new RedisFailure(root.getMessage() != null ? root.getMessage() : root.toString());
  }

  /**
   * Whether the command was not even sent, so that its failure says nothing new about the server.
   */
  public boolean isNotConnected() {
    return NOT_CONNECTED.equals(getMessage());
  }

  /** This error as the reply to a command, or to the one that its script was calling. */
  RedisFailure inReplyTo(String sent, @Nullable Script script) {
    Matcher line = SCRIPT_LINE.matcher(text());
    String called =
        script != null && line.find() ? script.commandAt(Integer.parseInt(line.group(1))) : null;
    return new RedisFailure(text(), Objects.requireNonNullElse(called, sent));
  }

  /** The message for an operator: with the command that failed, and the remedy if one is known. */
  public String describe() {
    String message = text().replaceFirst("\\.$", "");
    if (command == null) {
      return message;
    }
    String remedy = "";
    if (isRefusal() && refusesCredentials()) {
      remedy =
          ". The user's ACL needs +%s, and the namespace's keys"
              .formatted(command.toLowerCase(Locale.ROOT));
    } else if (isRefusal()) {
      remedy = ". Seawall needs " + command + ": enable it, or use an endpoint that has it";
    } else if (code().equals("MOVED")) {
      remedy = ". If this lasts, see that the user may run CLUSTER NODES, and behindProxy is off";
    }
    return command + " failed: " + message + remedy;
  }

  /** The same for all errors that differ only in their details. */
  public String kind() {
    return command + " " + code();
  }

  /** Whether the endpoint or the ACL does not offer the command, so that a retry is of no use. */
  public boolean isRefusal() {
    return code().equals("NOPERM")
        || mentions("The user executing the script")
        || mentions("ACL failure in script")
        || (NOT_OFFERED.matcher(text()).find() && !mentions("OOM command"));
  }

  boolean mentions(String words) {
    return text().contains(words);
  }

  private String text() {
    return String.valueOf(getMessage());
  }

  /** A reply's error code, such as {@code MOVED}. */
  String code() {
    return words()[0];
  }

  String[] words() {
    return text().split(" ", -1);
  }

  boolean isServerUnusable() {
    // Redis 6 puts the code of a command that failed in a script in the middle of the message.
    return UNUSABLE_SERVER_CODES.contains(code()) || mentions("-READONLY");
  }

  /** Whether the server rejected the user name or the password, or denied a permission. */
  public boolean refusesCredentials() {
    return AUTH_ERROR_CODES.contains(code()) || AUTH_ERROR_TEXT.matcher(text()).find();
  }
}
