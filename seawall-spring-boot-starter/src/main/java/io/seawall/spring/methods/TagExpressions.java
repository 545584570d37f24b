package io.seawall.spring.methods;

import io.seawall.spring.CacheTags;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.support.Items;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;

/** The {@link CacheTags} of one method. */
public record TagExpressions(List<SpelExpression> tags, Expressions expressions) {
  /** Null if it has none. */
  public static @Nullable TagExpressions of(CachedMethod method, BeanFactory beans) {
    CacheTags declared = method.annotation(CacheTags.class);
    return declared == null
        ? null
        : new TagExpressions(parse(declared.value(), method), new Expressions(method, beans));
  }

  /** Refuses a misspelt variable, which SpEL would turn into a tag that nothing else has. */
  public static List<SpelExpression> parse(String[] texts, CachedMethod method) {
    List<SpelExpression> parsed = new ArrayList<>();
    for (String text : texts) {
      String problem = "The tag \"%s\" of %s cannot be evaluated.".formatted(text, method);
      UnknownVariable unknown = UnknownVariable.in(text, method);
      if (unknown != null) {
        throw new MisconfigurationException(
            problem, "It uses %s, which is no parameter.".formatted(unknown.name()));
      }
      try {
        parsed.add(new SpelExpressionParser().parseRaw(text));
      } catch (ParseException | IllegalArgumentException e) {
        throw new MisconfigurationException(
            problem, "It is SpEL, so put plain text in single quotes.", e);
      }
    }
    return parsed;
  }

  /**
   * The tags of a result.
   *
   * @param id in a bulk method, the id of that row
   */
  public List<String> of(
      @Nullable Object result, @Nullable Object id, Object bean, @Nullable Object[] arguments) {
    var context = expressions.context(List.of(), bean, arguments);
    context.setVariable("result", result);
    if (id != null) {
      context.setVariable("id", id);
    }
    List<Object> values = new ArrayList<>();
    for (SpelExpression tag : tags) {
      if (result != null || !tag.getExpressionString().contains("#result")) {
        values.add(tag.getValue(context));
      }
    }
    return Items.texts(values);
  }
}
