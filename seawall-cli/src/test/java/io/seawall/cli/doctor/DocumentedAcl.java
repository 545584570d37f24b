package io.seawall.cli.doctor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** What docs/redis.md says of the ACL. */
public final class DocumentedAcl {
  private DocumentedAcl() {}

  /** The words of the command that creates the user "cache", whose password is "PASSWORD". */
  public static List<String> words() {
    return List.of(find("(ACL SETUSER [^`]+)").strip().split("\\s+"));
  }

  static String forClientName() {
    return find("`clientName` also needs\\s+`([^`]+)`");
  }

  private static String find(String regex) {
    try {
      String page = Files.readString(Path.of("../docs/redis.md"));
      return Pattern.compile(regex).matcher(page).results().findFirst().orElseThrow().group(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
