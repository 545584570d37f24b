package io.seawall.cli;

import io.seawall.cli.drill.DrillException;
import io.seawall.lab.LabException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code seawall} command. */
@Command(name = "seawall", subcommands = DrillCommand.class)
public final class Main {
  private static final int COULD_NOT_RUN = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    // The PostgreSQL driver logs a URL that it cannot parse, password and all.
    LogManager.getLogManager().reset();
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    System.exit(OrderlyExit.around(() -> run(out, err, args)));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    Passwords passwords = new Passwords(args);
    return new CommandLine(new Main())
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (e, all) -> fail(err, passwords, e.getMessage() + " (--help lists the options)"))
        .setExecutionExceptionHandler((e, command, parsed) -> fail(err, passwords, describe(e)))
        .execute(args);
  }

  private static String describe(Exception failure) {
    String message;
    if (failure instanceof InterruptedException) {
      message = "interrupted";
    } else if (failure instanceof DrillException || failure instanceof LabException) {
      message = String.valueOf(failure.getMessage());
    } else {
      message = failure.toString();
    }
    // These say what the clean-up had to leave behind.
    for (Throwable later : failure.getSuppressed()) {
      message += "; " + later.getMessage();
    }
    return message;
  }

  private static int fail(PrintWriter err, Passwords passwords, String message) {
    err.println("seawall: " + passwords.hideIn(message).replaceAll("\\s+", " "));
    return COULD_NOT_RUN;
  }
}
