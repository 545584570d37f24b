package io.seawall.cli.text;

import java.util.List;
import java.util.regex.Pattern;

/** Finds the remedy for what Redis or the network has said. */
public final class Troubles {
  private record Remedy(Pattern symptom, String advice) {
    Remedy(String symptom, String advice) {
      this(Pattern.compile(symptom, Pattern.CASE_INSENSITIVE), advice);
    }
  }

  /** The first that fits is given. */
  private static final List<Remedy> REMEDIES =
      List.of(
          new Remedy("without any password configured|no password is set", "remove the password"),
          new Remedy(
              "WRONGPASS|NOAUTH|invalid password",
              "check the user and password, as in redis://USER:PASSWORD@HOST with special"
                  + " characters percent-encoded (sentinels take --sentinel-password)"),
          new Remedy(
              "NOPERM|user executing the script|ACL failure",
              "check --namespace, and give the user the ACL of docs/redis.md"),
          new Remedy("No such master", "check the name after the # in the URI"),
          new Remedy(
              "unknown command .sentinel", "that is no sentinel, so use redis:// or another port"),
          new Remedy(
              "unknown command .eval",
              "if that is a sentinel, write redis-sentinel://HOST:PORT#NAME"),
          new Remedy("READONLY", "that is a replica, so give the address of its primary"),
          new Remedy("NOREPLICAS", "bring the replicas back, or lower min-replicas-to-write"),
          new Remedy("DB index is out of range|SELECT is not allowed", "check the URI's /DATABASE"),
          new Remedy(
              "certification path|subject alternative|No name matching",
              "trust the server's CA with --ca FILE, and use the host that its certificate names"),
          new Remedy("no certificates", "give --ca a certificate in PEM"),
          new Remedy("Connection refused", "check the host and port, and that the server runs"),
          new Remedy("UnknownHost|resolve|not known|No address", "check the host's name"),
          new Remedy(
              "timed out|timeout|no reply|no answer|closed|reset|disconnected|SSL|TLS",
              "check the port, and that TLS has rediss:// and nothing else does"));

  private Troubles() {}

  /** The words of the innermost cause, which is the one that says what went wrong. */
  public static String cause(Throwable failure) {
    Throwable inner = failure.getCause();
    if (inner != null) {
      return cause(inner);
    }
    return failure.getMessage() != null ? failure.getMessage() : failure.getClass().getSimpleName();
  }

  /** The trouble, followed by its remedy if one is known. */
  public static String withRemedy(String trouble) {
    return REMEDIES.stream()
        .filter(remedy -> remedy.symptom().matcher(trouble).find())
        .findFirst()
        .map(remedy -> trouble.replaceFirst("\\.$", "") + "; " + remedy.advice())
        .orElse(trouble);
  }
}
