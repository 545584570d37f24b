package check;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Refusal;
import io.seawall.Seawall;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;

/** Answers each line of standard input with one line, through Seawall's public API alone. */
public final class Node {
  private static final ThreadLocal<String> CALLER = new ThreadLocal<>();

  private final Seawall seawall;
  private final Map<String, Sample> samples = new LinkedHashMap<>();
  private final Map<String, FilteredTable<?>> tables;

  private Node(Seawall seawall, ApplicationContext application, Duration sourceLag) {
    this.seawall = seawall;
    samples.putAll(new CoreSamples(seawall, sourceLag).all());
    samples.putAll(new SpringSamples(application).all());
    tables =
        Map.of(
            "numbers", new FilteredTable<>(seawall, Long.class, id -> id),
            "records",
                new FilteredTable<>(seawall, Model.Sku.class, id -> new Model.Sku("eu", id)));
  }

  public static void main(String[] args) {
    String redis = args[0];
    String namespace = args[1];
    PrintStream answers = System.out;
    System.setOut(System.err);
    try (var application =
            SpringApplication.run(
                SpringSamples.Application.class,
                "--spring.data.redis.url=" + redis,
                "--spring.application.name=" + namespace + "-spring",
                "--seawall.defaults.source-lag=" + args[2],
                "--seawall.redis.timeout=5s",
                "--spring.main.banner-mode=off",
                "--logging.level.root=error");
        Seawall seawall =
            Seawall.builder()
                .redis(RedisSettings.of(redis).timeout(Duration.ofSeconds(5)))
                .namespace(namespace)
                .callers(callers -> callers.identifyBy(CALLER::get).noRateLimit())
                .build()) {
      Node node = new Node(seawall, application, Duration.parse(args[2]));
      new BufferedReader(new InputStreamReader(System.in))
          .lines()
          .forEach(line -> answers.println(node.answer(List.of(line.split(" ")))));
    }
  }

  private String answer(List<String> words) {
    try {
      return words.get(0).equals("samples")
          ? String.join(" ", samples.keySet())
          : run(words.get(0), words.get(1), words.size() > 2 ? Integer.parseInt(words.get(2)) : 0);
    } catch (RuntimeException e) {
      e.printStackTrace();
      return e.toString().replace('\n', ' ');
    }
  }

  private String run(String verb, String subject, int number) {
    return switch (verb) {
      case "read" -> samples.get(subject).read(number);
      case "put" -> done(() -> samples.get(subject).put(number));
      case "invalidate" -> done(samples.get(subject).invalidate());
      case "clear" -> done(samples.get(subject).clear());
      case "open" -> tables.get(subject).open();
      case "probe" -> tables.get(subject).probe(number);
      case "insert" -> done(tables.get(subject)::insert);
      case "thousands" -> String.valueOf(tables.get(subject).thousandsOfKeys());
      case "admit" -> admit(subject);
      case "ban" -> done(() -> seawall.callers().ban(subject, Duration.ofHours(1)));
      case "unban" -> done(() -> seawall.callers().unban(subject));
      case "read-absent" -> done(() -> readAbsentKeysAs(subject));
      default -> throw new IllegalArgumentException("No such command: " + verb);
    };
  }

  private String admit(String caller) {
    Refusal refusal = seawall.callers().admit(caller);
    return refusal == null ? "admitted" : refusal.reason().name();
  }

  private void readAbsentKeysAs(String caller) {
    GuardedCache<Long, String> empty =
        seawall.cache("empty", Long.class, String.class).build(id -> null);
    CALLER.set(caller);
    try {
      LongStream.range(0, 200).forEach(empty::get);
    } finally {
      CALLER.remove();
    }
  }

  private static String done(Runnable action) {
    action.run();
    return "done";
  }
}
