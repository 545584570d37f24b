package io.seawall.lab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A real, empty database server on a loopback port. It is quick, and keeps nothing durably. */
public final class SqlServer implements AutoCloseable {
  /** Both servers refuse to run as root. */
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  private static final String NOBODY = "65534";

  private final Workspace workspace;
  private final String jdbcUrl;

  private SqlServer(Workspace workspace, String jdbcUrl) {
    this.workspace = workspace;
    this.jdbcUrl = jdbcUrl;
  }

  /** Starts PostgreSQL. */
  public static SqlServer postgres() {
    String password = UUID.randomUUID().toString();
    return start(
        (workspace, port) -> {
          workspace.append("password", password);
          workspace.run(
              command(
                  "initdb",
                  "postgresql",
                  "-D data -U lab -A md5 --pwfile=password --no-sync --no-locale -E UTF8"));
          workspace.serve(
              command(
                  "postgres",
                  "postgresql",
                  "-D data -h %s -p %d -F -c unix_socket_directories= -c shared_buffers=16MB -c dynamic_shared_memory_type=mmap"
                      .formatted(Ports.HOST, port)),
              () -> workspace.output().contains("ready to accept connections"));
          tieSharedMemory(workspace);
          return "jdbc:postgresql://%s:%d/postgres?user=lab&password=%s"
              .formatted(Ports.HOST, port, password);
        });
  }

  /** Starts MariaDB. It has no accounts, so it may touch no file outside its own directory. */
  public static SqlServer mariaDb() {
    return start(
        (workspace, port) -> {
          workspace.serve(
              command(
                  "mariadbd",
                  "mariadb-server",
                  ("--no-defaults --socket=socket --secure-file-priv=. --skip-grant-tables"
                          + " --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 --bind-address=%s --port=%d")
                      .formatted(Ports.HOST, port),
                  "--datadir=" + workspace.file("")),
              () -> workspace.output().contains("ready for connections"));
          return "jdbc:mariadb://%s:%d/lab?user=lab&createDatabaseIfNotExist=true"
              .formatted(Ports.HOST, port);
        });
  }

  /** The server's address, with its credentials. */
  public String jdbcUrl() {
    return jdbcUrl;
  }

  @Override
  public void close() {
    workspace.close();
  }

  /** Marks PostgreSQL's shared memory to go with its processes. A kill would leave it behind. */
  private static void tieSharedMemory(Workspace workspace) {
    try {
      String keyAndId = Files.readAllLines(workspace.file("data/postmaster.pid")).get(6);
      String id = keyAndId.substring(keyAndId.lastIndexOf(' ') + 1);
      new ProcessBuilder("ipcrm", "-m", id).start().onExit().join();
    } catch (IOException e) {
      throw new LabException("cannot release PostgreSQL's shared memory", e);
    }
  }

  private static SqlServer start(BiFunction<Workspace, Integer, String> launch) {
    return Ports.onFreePort(
        port -> {
          Workspace workspace = Workspace.create();
          return workspace.setUp(
              () -> {
                handOver(workspace.file(""));
                return new SqlServer(workspace, launch.apply(workspace, port));
              });
        });
  }

  private static void handOver(Path directory) {
    try {
      if (ROOT) {
        Files.setAttribute(directory, "unix:uid", Integer.valueOf(NOBODY));
      }
    } catch (IOException e) {
      throw new LabException("cannot give " + directory + " to the user nobody", e);
    }
  }

  private static List<String> command(
      String program, String debianPackage, String words, String... paths) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"));
    }
    command.add(find(program, debianPackage));
    command.addAll(List.of(words.split(" ")));
    command.addAll(List.of(paths));
    return command;
  }

  /** Debian keeps both servers off an ordinary user's PATH. */
  private static String find(String program, String debianPackage) {
    Stream<String> postgres =
        Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
            .flatMap(Arrays::stream)
            .map(version -> version + "/bin")
            .sorted();
    String path = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
    return Stream.concat(Arrays.stream(path.split(File.pathSeparator)), postgres)
        .map(directory -> Path.of(directory, program).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new LabException(
                    "%s is missing. Install it with 'sudo apt-get install %s'."
                        .formatted(program, debianPackage)))
        .toString();
  }
}
