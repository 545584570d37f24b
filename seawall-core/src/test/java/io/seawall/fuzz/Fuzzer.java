package io.seawall.fuzz;

import io.seawall.internal.callers.AddressFuzz;
import io.seawall.internal.callers.BanFuzz;
import io.seawall.internal.callers.UseFuzz;
import io.seawall.internal.filter.FilterFuzz;
import io.seawall.internal.key.KeyFuzz;
import io.seawall.internal.monitor.RegistrationFuzz;
import io.seawall.internal.monitor.ReportFuzz;
import io.seawall.internal.store.redis.EntryFuzz;
import io.seawall.internal.store.redis.EnvelopeFuzz;
import io.seawall.internal.store.redis.LogFuzz;
import io.seawall.internal.value.ValueFuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What {@code ./dev fuzz} runs. Jazzer finds the two methods that it calls by their names. */
public final class Fuzzer {
  static final Map<String, FuzzTarget> TARGETS =
      Map.ofEntries(
          Map.entry("addresses", new AddressFuzz()),
          Map.entry("bans", new BanFuzz()),
          Map.entry("entries", new EntryFuzz()),
          Map.entry("envelopes", new EnvelopeFuzz()),
          Map.entry("filters", new FilterFuzz()),
          Map.entry("keys", new KeyFuzz()),
          Map.entry("log", new LogFuzz()),
          Map.entry("registry", new RegistrationFuzz()),
          Map.entry("reports", new ReportFuzz()),
          Map.entry("use", new UseFuzz()),
          Map.entry("values", new ValueFuzz()));

  private static FuzzTarget target;

  private Fuzzer() {}

  /** Writes the seeds of each target to a folder of its name, inside the given one. */
  public static void main(String[] args) throws IOException {
    for (var named : TARGETS.entrySet()) {
      Path corpus = Files.createDirectories(Path.of(args[0], named.getKey()));
      List<byte[]> seeds = named.getValue().seeds();
      for (int i = 0; i < seeds.size(); i++) {
        Files.write(corpus.resolve("seed-" + i), seeds.get(i));
      }
    }
  }

  public static void fuzzerInitialize(String[] args) {
    target = TARGETS.get(args[0]);
  }

  public static void fuzzerTestOneInput(byte[] bytes) {
    target.check(bytes);
  }
}
