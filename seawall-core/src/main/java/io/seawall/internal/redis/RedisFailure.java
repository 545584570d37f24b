package io.seawall.internal.redis;

import java.util.Set;
import java.util.regex.Pattern;

/** A command did not succeed. Unless Redis itself refused it, it may or may not have run. */
public final class RedisFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final String NOT_CONNECTED = "not connected";

  /** Errors which say that the server is no working primary, whatever the command was. */
  private static final Set<String> UNFIT =
      Set.of("READONLY", "MASTERDOWN", "LOADING", "BUSY", "CLUSTERDOWN", "NOAUTH");

  private static final Set<String> REFUSALS = Set.of("NOAUTH", "WRONGPASS", "NOPERM");

  /** Refusals that come as a plain ERR: from proxies, from older servers, and out of scripts. */
  private static final Pattern REFUSAL_IN_WORDS =
      Pattern.compile(
          "^ERR (AUTH|Client sent AUTH|invalid password)"
              + "|The user executing the script|ACL failure in script");

  /** An outage fails many commands a second, so there is no stack trace to pay for. */
  RedisFailure(String message) {
    super(message, null, false, false);
  }

  public static RedisFailure notConnected() {
    return new RedisFailure(NOT_CONNECTED);
  }

  /** The innermost cause, which is where Lettuce keeps the server's words. */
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

  /** Whether the command was not even sent, so that its failure is no news. */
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

  boolean serverIsUnfit() {
    // Redis 6 buries the code of a command that failed inside a script.
    return UNFIT.contains(code()) || String.valueOf(getMessage()).contains("-READONLY");
  }

  /** Whether the server turned down the user, the password or the user's rights. */
  public boolean refusesCredentials() {
    return REFUSALS.contains(code())
        || REFUSAL_IN_WORDS.matcher(String.valueOf(getMessage())).find();
  }
}
