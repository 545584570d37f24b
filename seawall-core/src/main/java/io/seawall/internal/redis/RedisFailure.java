package io.seawall.internal.redis;

import java.util.Set;
import java.util.regex.Pattern;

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

  /** An outage fails many commands a second, so no stack trace is captured. */
  RedisFailure(String message) {
    super(message, null, false, false);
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

  /** A reply's error code, such as {@code MOVED}. */
  String code() {
    return words()[0];
  }

  String[] words() {
    return String.valueOf(getMessage()).split(" ", -1);
  }

  boolean isServerUnusable() {
    // Redis 6 puts the code of a command that failed in a script in the middle of the message.
    return UNUSABLE_SERVER_CODES.contains(code())
        || String.valueOf(getMessage()).contains("-READONLY");
  }

  /** Whether the server rejected the user name or the password, or denied a permission. */
  public boolean refusesCredentials() {
    return AUTH_ERROR_CODES.contains(code())
        || AUTH_ERROR_TEXT.matcher(String.valueOf(getMessage())).find();
  }
}
