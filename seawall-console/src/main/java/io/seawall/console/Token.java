package io.seawall.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secret that actions need. No message or {@code toString} shows it. */
final class Token {
  /** Not {@code Authorization}, which the server's own login may need. */
  static final String HEADER = "Seawall-Token";

  private final byte[] secret;

  Token(@Nullable String secret) {
    if (secret == null || !secret.matches("[!-~]{16,256}")) {
      throw new IllegalArgumentException(
          "The console's token must be 16 to 256 printable ASCII characters, without spaces."
              + " `openssl rand -hex 16` makes one.");
    }
    this.secret = secret.getBytes(UTF_8);
  }

  /** The time that this takes depends only on the length of the guess. */
  boolean matches(@Nullable String guess) {
    return guess != null && MessageDigest.isEqual(guess.getBytes(UTF_8), secret);
  }
}
