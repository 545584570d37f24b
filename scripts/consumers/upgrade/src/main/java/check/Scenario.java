package check;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What two nodes must share. {@link Node} explains the commands. */
final class Scenario {
  /** Far below the minute for which a node trusts its own copy without word of a write. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final NodeProcess first;
  private final NodeProcess second;
  private final List<String> failures = new ArrayList<>();
  private int checks;
  private long deadline;

  private interface Part {
    void run(String subject) throws IOException, InterruptedException;
  }

  Scenario(NodeProcess first, NodeProcess second) {
    this.first = first;
    this.second = second;
  }

  /** Returns the first failure of each subject. */
  List<String> run() throws IOException, InterruptedException {
    List<String> samples = new ArrayList<>(List.of(first.ask("samples").split(" ")));
    // A new node needs one heartbeat to notice an old one, and to stop compressing values.
    second.ask("samples");
    Thread.sleep(1_000);
    // Each step is made for all samples before the next, so that they wait for the log together.
    for (Part step : entrySteps()) {
      samples.retainAll(passing(samples, step));
    }
    for (String keys : List.of("numbers", "records")) {
      passing(List.of(keys), this::filter);
    }
    for (String target : List.of("mallory", "203.0.113.0/24", "2001:db8:1::/48")) {
      passing(List.of(target), this::manualBan);
    }
    passing(List.of("eve"), this::automaticBan);
    return failures;
  }

  int checks() {
    return checks;
  }

  /** A node that must not load has revision 9 in its source, which no step expects. */
  private List<Part> entrySteps() {
    return List.of(
        sample -> expect(first, "read " + sample + " 1", "1 loaded"),
        sample -> expect(second, "read " + sample + " 9", "1 cached"),
        sample -> expect(first, "invalidate " + sample, "done"),
        sample -> follow(second, "read " + sample + " 2", "1 cached", "2 loaded"),
        sample -> expect(first, "read " + sample + " 9", "2 cached"),
        sample -> expect(first, "put " + sample + " 3", "done"),
        sample -> follow(second, "read " + sample + " 9", "2 cached", "3 cached"),
        sample -> expect(first, "read " + sample + " 9", "3 cached"),
        sample -> expect(second, "put " + sample + " 4", "done"),
        sample -> follow(first, "read " + sample + " 9", "3 cached", "4 cached"),
        sample -> expect(second, "read " + sample + " 9", "4 cached"),
        sample -> expect(first, "clear " + sample, "done"),
        sample -> follow(second, "read " + sample + " 0", "4 cached", "0 loaded"),
        sample -> expect(first, "read " + sample + " 9", "0 cached"),
        sample -> expect(second, "put " + sample + " 5", "done"),
        sample -> follow(first, "read " + sample + " 9", "0 cached", "5 cached"),
        sample -> expect(second, "read " + sample + " 9", "5 cached"),
        sample -> expect(first, "put " + sample + " 0", "done"),
        sample -> follow(second, "read " + sample + " 9", "5 cached", "0 cached"));
  }

  private void filter(String keys) throws IOException, InterruptedException {
    expect(first, "open " + keys, "READY after 1 scans");
    expect(second, "open " + keys, "READY after 0 scans");
    expect(
        second,
        "probe " + keys + " 1000",
        "found 1000 rows, rejected most others, READY after 0 scans");
    expect(first, "insert " + keys, "done");
    follow(second, "thousands " + keys, "1", "2");
    expect(
        second,
        "probe " + keys + " 2000",
        "found 2000 rows, rejected most others, READY after 0 scans");
  }

  private void manualBan(String target) throws IOException, InterruptedException {
    String caller = target.replaceFirst("\\.0/24", ".7").replaceFirst("/48", "7");
    expect(second, "admit " + caller, "admitted");
    expect(first, "ban " + target, "done");
    follow(second, "admit " + caller, "admitted", "MANUAL_BAN");
    expect(second, "unban " + target, "done");
    follow(first, "admit " + caller, "MANUAL_BAN", "admitted");
  }

  private void automaticBan(String caller) throws IOException, InterruptedException {
    expect(second, "admit " + caller, "admitted");
    expect(first, "read-absent " + caller, "done");
    follow(second, "admit " + caller, "admitted", "AUTOMATIC_BAN");
  }

  private List<String> passing(List<String> subjects, Part part)
      throws IOException, InterruptedException {
    deadline = System.nanoTime() + PATIENCE.toNanos();
    List<String> passed = new ArrayList<>();
    for (String subject : subjects) {
      try {
        part.run(subject);
        passed.add(subject);
      } catch (AssertionError e) {
        failures.add(e.getMessage());
      }
    }
    return passed;
  }

  private void expect(NodeProcess node, String command, String expected) throws IOException {
    compare(node, command, expected, node.ask(command));
  }

  /** The node may give its earlier answer for a while, but never a third one. */
  private void follow(NodeProcess node, String command, String earlier, String expected)
      throws IOException, InterruptedException {
    String answer = node.ask(command);
    while (answer.equals(earlier) && System.nanoTime() - deadline < 0) {
      Thread.sleep(10);
      answer = node.ask(command);
    }
    compare(node, command, expected, answer);
  }

  private void compare(NodeProcess node, String command, String expected, String answer) {
    checks++;
    if (!answer.equals(expected)) {
      throw new AssertionError(
          "%s, asked '%s', should answer '%s', but answered '%s'"
              .formatted(node, command, expected, answer));
    }
  }
}
