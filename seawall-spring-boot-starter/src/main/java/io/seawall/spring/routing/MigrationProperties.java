package io.seawall.spring.routing;

import java.util.Set;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Which caches of the application's managers Seawall serves, and which it mirrors.
 *
 * @param singleTenant whether the application says that names alone keep its caches apart
 * @param keyPrefix what Boot puts before the names of its Redis caches
 */
public record MigrationProperties(
    Set<String> takenOver, Set<String> mirrored, boolean singleTenant, String keyPrefix) {
  /** For the manager that Boot makes when the application has not set one up. */
  public static final MigrationProperties ALL =
      new MigrationProperties(Set.of("*"), Set.of(), true, "");

  public static MigrationProperties of(Environment environment) {
    Binder binder = Binder.get(environment);
    return new MigrationProperties(
        binder.bind("seawall.take-over", Bindable.setOf(String.class)).orElse(Set.of()),
        binder.bind("seawall.mirror", Bindable.setOf(String.class)).orElse(Set.of()),
        binder.bind("seawall.single-tenant", Boolean.class).orElse(false),
        environment.getProperty("spring.cache.redis.key-prefix", ""));
  }

  /** Many managers read settings from a name such as {@code dept#60s}, and serve {@code dept}. */
  public static String baseName(String name) {
    int mark = name.indexOf('#');
    return mark > 0 ? name.substring(0, mark) : name;
  }

  public boolean isEmpty() {
    return takenOver.isEmpty() && mirrored.isEmpty();
  }

  boolean takesOver(String cache) {
    return takenOver.contains("*") || lists(takenOver, cache);
  }

  boolean mirrors(String cache) {
    return mirrored.contains("*") || lists(mirrored, cache);
  }

  private static boolean lists(Set<String> names, String cache) {
    return names.contains(cache)
        || names.stream().anyMatch(name -> baseName(name).equals(baseName(cache)));
  }
}
