package io.seawall.spring.caching;

import java.util.Set;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** Which caches of the application's own managers Seawall serves, and which it mirrors. */
public record Handover(Set<String> takenOver, Set<String> mirrored) {
  public static Handover of(Environment environment) {
    Binder binder = Binder.get(environment);
    return new Handover(
        binder.bind("seawall.take-over", Bindable.setOf(String.class)).orElse(Set.of()),
        binder.bind("seawall.mirror", Bindable.setOf(String.class)).orElse(Set.of()));
  }

  public boolean isEmpty() {
    return takenOver.isEmpty() && mirrored.isEmpty();
  }

  boolean takesOver(String cache) {
    return takenOver.contains(cache) || takenOver.contains("*");
  }

  boolean mirrors(String cache) {
    return mirrored.contains(cache) || mirrored.contains("*");
  }
}
