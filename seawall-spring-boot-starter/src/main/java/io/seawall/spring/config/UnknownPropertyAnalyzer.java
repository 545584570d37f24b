package io.seawall.spring.config;

import static java.util.stream.Collectors.joining;

import io.seawall.spring.diagnostics.Spelling;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.Order;
import org.springframework.core.convert.ConverterNotFoundException;

/**
 * Names the property that a misspelt one was meant to be. It comes before Boot's analyzers, which
 * print the value, and that may be a URL with a password.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class UnknownPropertyAnalyzer extends AbstractFailureAnalyzer<BindException> {
  private static final ConfigurationPropertyName PREFIX = ConfigurationPropertyName.of("seawall");

  @Override
  protected @Nullable FailureAnalysis analyze(Throwable root, BindException failure) {
    List<ConfigurationPropertyName> unknown =
        unknownIn(failure).filter(PREFIX::isAncestorOf).toList();
    if (unknown.isEmpty()) {
      return null;
    }
    return new FailureAnalysis(
        unknown.stream().map("Seawall has no property %s."::formatted).collect(joining("\n")),
        unknown.stream().map(UnknownPropertyAnalyzer::remedy).collect(joining("\n")),
        failure);
  }

  /** A group that is given a value, as in {@code seawall.redis=...}, finds no converter. */
  private static Stream<ConfigurationPropertyName> unknownIn(BindException failure) {
    if (failure.getCause() instanceof UnboundConfigurationPropertiesException unbound) {
      return unbound.getUnboundProperties().stream().map(ConfigurationProperty::getName);
    }
    boolean group = failure.getTarget().getType().toClass().isRecord();
    return group && failure.getCause() instanceof ConverterNotFoundException
        ? Stream.of(failure.getName())
        : Stream.empty();
  }

  /** Follows the name down the records for as long as they know it. */
  private static String remedy(ConfigurationPropertyName name) {
    ResolvableType group = ResolvableType.forClass(SeawallProperties.class);
    for (int depth = 1; ; depth++) {
      Map<String, ResolvableType> members = membersOf(group);
      boolean ended = depth == name.getNumberOfElements();
      String given = ended ? "" : name.getElement(depth, ConfigurationPropertyName.Form.DASHED);
      String nearest = Spelling.nearest(given, members.keySet());
      ConfigurationPropertyName parent = name.chop(depth);
      if (group.toClass() == Map.class) {
        if (ended) {
          return "Write %s.<name>.".formatted(parent);
        }
        group = group.getGeneric(1);
      } else if (members.isEmpty()) {
        return "Write %s, with nothing after it.".formatted(parent);
      } else if (nearest == null) {
        return "Under %s there are: %s.".formatted(parent, String.join(", ", members.keySet()));
      } else if (!name.chop(depth + 1).equals(parent.append(nearest))) {
        return "Did you mean %s?".formatted(parent.append(nearest));
      } else {
        group = members.getOrDefault(nearest, ResolvableType.NONE);
      }
    }
  }

  private static Map<String, ResolvableType> membersOf(ResolvableType group) {
    Map<String, ResolvableType> members = new TreeMap<>();
    if (group.toClass().isRecord()) {
      for (RecordComponent member : group.toClass().getRecordComponents()) {
        members.put(
            DataObjectPropertyName.toDashedForm(member.getName()),
            ResolvableType.forType(member.getGenericType()));
      }
    }
    return members;
  }
}
