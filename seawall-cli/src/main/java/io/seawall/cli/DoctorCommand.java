package io.seawall.cli;

import io.seawall.cli.doctor.Deployment;
import io.seawall.cli.doctor.Doctor;
import io.seawall.cli.doctor.Findings;
import io.seawall.cli.doctor.RoundTrip;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code doctor} subcommand. */
@Command(
    name = "doctor",
    description =
        "Checks Redis's settings and the user's rights, and changes nothing unless asked.",
    sortOptions = false,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:all is well",
      "1:there is a problem now",
      "2:the command could not run",
      "3:there are warnings, but no problem",
      "4:nothing is wrong, but something could not be checked"
    })
final class DoctorCommand implements Callable<Integer> {
  @Mixin RedisOptions redis = new RedisOptions();

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description =
          "Check this user's rights, when the URI is an administrator's. Default: the URI's user.")
  @Nullable String user;

  @Option(
      names = "--round-trip",
      description =
          "Also show what the endpoint allows, and have two nodes load, invalidate and clear. This writes, in the namespace NAME-doctor.")
  boolean roundTrip;

  @Spec CommandSpec spec = CommandSpec.create();

  private final Map<String, String> environment;

  DoctorCommand(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() {
    Deployment deployment = redis.deployment(environment);
    Findings findings = Doctor.examine(deployment, user);
    if (roundTrip) {
      RoundTrip.run(deployment, redis.settings(environment), findings);
    }
    PrintWriter out = spec.commandLine().getOut();
    out.print(findings.text());
    out.flush();
    return switch (findings.worst()) {
      case OK -> 0;
      case PROBLEM -> 1;
      case WARNING -> 3;
      case UNCHECKED -> 4;
    };
  }
}
