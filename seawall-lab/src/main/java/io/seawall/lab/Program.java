package io.seawall.lab;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The outside programs that the lab runs, and the packages they come from. */
enum Program {
  REDIS("redis-server", "redis-server", "redis"),
  TWEMPROXY("nutcracker", "nutcracker", "twemproxy"),
  OPENSSL("openssl", "openssl", "openssl");

  private final String file;
  private final String debianPackage;
  private final String brewPackage;

  Program(String file, String debianPackage, String brewPackage) {
    this.file = file;
    this.debianPackage = debianPackage;
    this.brewPackage = brewPackage;
  }

  /** Debian puts some servers in /usr/sbin, which is not on an ordinary user's PATH. */
  String path() {
    return pathAmong(System.getenv("PATH") + File.pathSeparator + "/usr/sbin");
  }

  String pathAmong(String directories) {
    return Arrays.stream(directories.split(File.pathSeparator))
        .map(directory -> Path.of(directory, file).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(this::missing)
        .toString();
  }

  private LabException missing() {
    return new LabException(
        "%s is not on the PATH. Install it with 'sudo apt-get install %s' or 'brew install %s'."
            .formatted(file, debianPackage, brewPackage));
  }
}
