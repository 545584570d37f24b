package io.seawall.console;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.seawall.monitor.CacheActivity;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.NodeReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;

/** The API's JSON: core's records as they are, with durations in seconds. */
final class Json {
  static final String TYPE = "application/json";

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .addModule(new SimpleModule().addSerializer(Duration.class, new Seconds()))
          .addMixIn(NodeReport.class, WithoutMergedLists.class)
          .addMixIn(CacheReport.class, WithoutMergedLists.class)
          .addMixIn(CacheActivity.class, WithoutMergedLists.class)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private Json() {}

  static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode read(byte[] json) throws IOException {
    return MAPPER.readTree(json);
  }

  /** {@link Overview} has these once for the fleet. For each node they would be most of it. */
  @JsonIgnoreProperties({"hotKeys", "largeValues", "alerts", "notes", "mostMissed"})
  private interface WithoutMergedLists {}

  private static final class Seconds extends JsonSerializer<Duration> {
    @Override
    public void serialize(Duration time, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeNumber(time.toSeconds() + time.toNanosPart() / 1e9);
    }
  }
}
