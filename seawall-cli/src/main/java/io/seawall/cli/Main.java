package io.seawall.cli;

import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import io.lettuce.core.RedisException;
import io.seawall.cli.drill.DrillException;
import io.seawall.cli.text.CommandException;
import io.seawall.cli.text.Troubles;
import io.seawall.lab.LabException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code seawall} command. */
@Command(name = "seawall", subcommands = DrillCommand.class)
public final class Main {
  private static final int COULD_NOT_RUN = 2;
  private static final Pattern OPTION_NAME = Pattern.compile("--[\\w-]+|-\\w");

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
    System.exit(OrderlyExit.around(() -> run(System.getenv(), System.in, out, err, args)));
  }

  static int run(
      Map<String, String> environment,
      InputStream in,
      PrintWriter out,
      PrintWriter err,
      String... args) {
    Passwords passwords = new Passwords(args);
    return new CommandLine(new Main())
        .addSubcommand(new DoctorCommand(environment))
        .addSubcommand(new InvalidateCommand(environment, in))
        .addSubcommand(new GetCommand(environment))
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((e, all) -> fail(err, passwords, describeMistake(e)))
        .setExecutionExceptionHandler((e, command, parsed) -> fail(err, passwords, describe(e)))
        .execute(args);
  }

  /** Repeats no stray word but the name of an option, because any other may be a password. */
  private static String describeMistake(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    boolean top = command.getParent() == null;
    String help =
        top
            ? "; the commands are " + String.join(", ", command.getSubcommands().keySet())
            : " (--help lists the options)";
    List<String> unmatched = command.getUnmatchedArguments();
    if (unmatched.isEmpty()) {
      return mistake.getMessage() + help;
    }
    Matcher option = OPTION_NAME.matcher(unmatched.get(0));
    if (!option.lookingAt()) {
      return (top ? "Unknown command" : "A value has no option before it") + help;
    }
    String word = option.group();
    List<String> similar = new UnmatchedArgumentException(command, List.of(word)).getSuggestions();
    String guess = similar.isEmpty() ? "" : "; did you mean " + String.join(" or ", similar) + "?";
    return "Unknown option '" + word + "'" + guess + help;
  }

  private static String describe(Exception failure) {
    String message;
    if (failure instanceof InterruptedException) {
      message = "interrupted";
    } else if (failure instanceof DrillException && failure.getCause() instanceof RedisException) {
      message = Troubles.withRemedy(String.valueOf(failure.getMessage()));
    } else if (failure.getCause() instanceof PoolInitializationException) {
      message = failure.getMessage() + "; check the host, port, user and password in --jdbc";
    } else if (failure instanceof CommandException
        || failure instanceof DrillException
        || failure instanceof LabException) {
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
