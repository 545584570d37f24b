package io.seawall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.lab.RedisServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each usual mistake gets one line with its remedy, and no password. */
class MistakesTest {
  @AutoClose private static final RedisServer LIVE = RedisServer.start("--requirepass", "secret");
  @AutoClose private static final RedisServer DEAD = RedisServer.start();

  @BeforeAll
  static void kill() {
    DEAD.kill();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --redis=:hunter2@LIVE            | URI is malformed
          --redis=redis://:hunter2@DEAD    | check the host and port
          --redis=redis://:hunter2@LIVE    | check the user and password
          --redis=redis://LIVE             | check the user and password
          --redis=redis://:secret@LIVE/99  | check the URI's /DATABASE
          --rediss=redis://:hunter2@LIVE   | did you mean --redis
          --password hunter2               | Unknown option '--password'
          """)
  void withAnyCommand(String options, String remedy) {
    for (String command : new String[] {"drill", "doctor", "invalidate --cache=a --clear"}) {
      withOneCommand(command + " " + options, remedy);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          docter                                       | the commands are drill, doctor, invalidate
          doctor                                       | give --redis
          doctor :hunter2@LIVE                         | has no option before it
          doctor -ahunter2                             | Unknown option '-a'
          doctor --redis=rediss://LIVE --ca=pom.xml    | a certificate in PEM
          drill --jdbc=jdbc:postgresql://DEAD/shop     | and password in --jdbc
          doctor --redis=rediss://LIVE --ca=no-such    | give --ca the file
          doctor --redis=redis://LIVE --ca=pom.xml     | begin the URI with rediss://
          drill --trace=no-such                        | give --trace a file
          invalidate --key-type=long 42                | --cache NAME
          invalidate --cache=a --tag=b                 | a tag reaches every cache
          get 42                                       | --cache=NAME
          invalidate --cache=a 42                      | as in --key-type long
          invalidate --cache=a --key-type=Sku 42       | choose from long, int
          invalidate --cache=a --key-type=args:long 42 | write --key-type long
          invalidate --cache=a --clear 42              | leave out
          """)
  void withOneCommand(String line, String remedy) {
    String filledIn =
        line.replace("LIVE", "127.0.0.1:" + LIVE.port())
            .replace("DEAD", "127.0.0.1:" + DEAD.port());

    Run run = Run.of(filledIn.split(" "));

    assertThat(run.exitCode()).as(line).isEqualTo(2);
    assertThat(run.err()).as(line).hasLineCount(1).contains(remedy).doesNotContain("hunter2");
    assertThat(run.out()).isEmpty();
  }
}
