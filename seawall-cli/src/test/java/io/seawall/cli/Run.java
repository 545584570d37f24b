package io.seawall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** One run of the command, in this JVM. */
record Run(int exitCode, String out, String err) {
  static Run of(String... args) {
    return withInput("", args);
  }

  static Run withInput(String input, String... args) {
    return with(Map.of(), input.getBytes(UTF_8), args);
  }

  static Run with(Map<String, String> environment, byte[] input, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.run(
            environment,
            new ByteArrayInputStream(input),
            new PrintWriter(out),
            new PrintWriter(err),
            args);
    return new Run(exitCode, out.toString(), err.toString());
  }
}
