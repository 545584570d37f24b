package io.seawall.conflicts;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds and reads the jars of the class path. */
final class Jars {
  private Jars() {}

  static File of(Class<?> member) throws URISyntaxException {
    return new File(member.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** The files of the jar that holds the class, by their names. */
  static Map<String, byte[]> filesBeside(Class<?> member) throws IOException, URISyntaxException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (ZipFile jar = new ZipFile(of(member))) {
      for (ZipEntry entry : jar.stream().filter(any -> !any.isDirectory()).toList()) {
        files.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
      }
    }
    return files;
  }
}
