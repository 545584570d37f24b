package io.seawall.console;

import com.fasterxml.jackson.databind.JsonNode;
import io.seawall.console.Console.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The body of an action: one small JSON object. */
final class Arguments {
  private static final int MAX_BYTES = 16 * 1024;

  private final JsonNode fields;

  private final @Nullable String sender;

  private Arguments(JsonNode fields, @Nullable String sender) {
    this.sender = sender;
    this.fields = fields;
  }

  static Arguments of(Request request) throws IOException {
    String type = request.header().apply("Content-Type");
    if (type == null || !type.toLowerCase(Locale.ROOT).matches(Json.TYPE + "\\s*(;.*)?")) {
      throw new Refused(415, "Send the header Content-Type: " + Json.TYPE + ".");
    }
    byte[] body = request.body().readNBytes(MAX_BYTES + 1);
    if (body.length > MAX_BYTES) {
      throw new Refused(413, "Send a body of at most " + MAX_BYTES + " bytes.");
    }
    String remedy = "Send one JSON object, such as {\"cache\": \"products\", \"key\": \"42\"}.";
    JsonNode fields;
    try {
      fields = Json.read(body);
    } catch (IOException e) {
      throw new Refused(400, "The body is not valid JSON. " + remedy);
    }
    if (!fields.isObject()) {
      throw new Refused(400, remedy);
    }
    return new Arguments(fields, request.address());
  }

  /** A stray field is a slip with consequences: a clear with a key, or a ban with "second". */
  void allowOnly(String... names) {
    List<String> allowed = List.of(names);
    for (var field : fields.properties()) {
      if (!allowed.contains(field.getKey())) {
        throw new Refused(
            400, "This action takes %s, and no \"%s\".".formatted(allowed, field.getKey()));
      }
    }
  }

  /** The address that the request came from, if its server says. */
  @Nullable String sender() {
    return sender;
  }

  boolean has(String name) {
    return fields.hasNonNull(name);
  }

  String cache() {
    return text("cache");
  }

  String text(String name) {
    JsonNode field = fields.path(name);
    if (!field.isTextual() && !field.isIntegralNumber()) {
      throw new Refused(400, "Send \"" + name + "\" as a string.");
    }
    return field.asText();
  }

  Duration seconds() {
    JsonNode field = fields.path("seconds");
    if (!field.isInt() || field.intValue() < 0) {
      throw new Refused(400, "Send \"seconds\" as a whole number from 0 to 2147483647.");
    }
    return Duration.ofSeconds(field.intValue());
  }
}
