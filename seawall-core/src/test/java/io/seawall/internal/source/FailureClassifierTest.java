package io.seawall.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.alibaba.druid.pool.DataSourceNotAvailableException;
import com.alibaba.druid.pool.GetConnectionTimeoutException;
import com.google.gson.JsonParser;
import com.google.protobuf.Empty;
import com.mongodb.MongoException;
import com.mongodb.MongoExecutionTimeoutException;
import com.mongodb.MongoOperationTimeoutException;
import com.mongodb.MongoSocketClosedException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.ServerAddress;
import com.mysql.cj.jdbc.exceptions.SQLError;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import feign.FeignException;
import feign.Request;
import feign.Response;
import io.grpc.Status;
import io.netty.channel.ConnectTimeoutException;
import io.netty.handler.timeout.ReadTimeoutException;
import io.netty.handler.timeout.WriteTimeoutException;
import io.r2dbc.spi.R2dbcBadGrammarException;
import io.r2dbc.spi.R2dbcDataIntegrityViolationException;
import io.r2dbc.spi.R2dbcNonTransientResourceException;
import io.r2dbc.spi.R2dbcTimeoutException;
import io.r2dbc.spi.R2dbcTransientResourceException;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.http.HttpHeaders;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.client.PrematureCloseException;
import tools.jackson.databind.json.JsonMapper;

class FailureClassifierTest {
  private static final com.fasterxml.jackson.databind.ObjectMapper JACKSON_2 =
      new com.fasterxml.jackson.databind.ObjectMapper();
  private static final JsonMapper JACKSON_3 = new JsonMapper();

  static Stream<Throwable> failuresOfTheSource() {
    return Stream.of(
        new IOException(),
        new EOFException(),
        new ConnectException(),
        new SocketException("Connection reset"),
        new SocketTimeoutException(),
        new UnknownHostException(),
        new HttpTimeoutException("request timed out"),
        new TimeoutException(),
        ReadTimeoutException.INSTANCE,
        WriteTimeoutException.INSTANCE,
        new ConnectTimeoutException(),
        PrematureCloseException.TEST_EXCEPTION,
        AbortedException.beforeSend(),
        new reactor.netty.internal.shaded.reactor.pool.PoolAcquirePendingLimitException(1),
        catchThrowable(() -> Mono.never().block(Duration.ofMillis(1))),
        new MongoTimeoutException("no server"),
        new MongoOperationTimeoutException("timeoutMS"),
        new MongoExecutionTimeoutException(50, "maxTimeMS"),
        new MongoSocketClosedException("closed", new ServerAddress()),
        new R2dbcTimeoutException(),
        new R2dbcTransientResourceException(),
        new R2dbcNonTransientResourceException(),
        new R2dbcNonTransientResourceException("too many connections", "53300"),
        new GetConnectionTimeoutException("wait millis 100, active 8"),
        new DataSourceNotAvailableException(null),
        new SQLTimeoutException(),
        new SQLRecoverableException(),
        new QueryTimeoutException("slow"),
        mysql(3024, "HY000"),
        mysql(1203, "42000"),
        mysql(1040, "08004"),
        mysql(1040, "HY000"),
        postgres("55P03"),
        postgres("57014"),
        postgres("53300"),
        catchThrowable(() -> JACKSON_3.readTree(timingOut())),
        com.fasterxml.jackson.databind.JsonMappingException.wrapWithPath(
            new SocketTimeoutException(), new Object(), "name"));
  }

  static Stream<Throwable> failuresOfOneKey() {
    return Stream.of(
        new IllegalStateException("503"),
        new FileNotFoundException(),
        new NoSuchFileException("a"),
        new AccessDeniedException("a"),
        new MalformedURLException(),
        new CharConversionException(),
        new UnsupportedEncodingException(),
        catchThrowable(() -> UTF_8.newDecoder().decode(ByteBuffer.wrap(new byte[] {-1}))),
        catchThrowable(() -> new GZIPInputStream(new ByteArrayInputStream(new byte[16]))),
        catchThrowable(() -> new ObjectInputStream(new ByteArrayInputStream(new byte[16]))),
        catchThrowable(() -> JACKSON_2.readTree("{]")),
        catchThrowable(() -> JACKSON_2.readValue("{}", Integer.class)),
        catchThrowable(() -> JACKSON_3.readTree("{]")),
        catchThrowable(() -> JACKSON_3.readValue("{}", Integer.class)),
        catchThrowable(() -> JsonParser.parseString("{]")),
        catchThrowable(() -> Empty.parseFrom(new byte[] {-1})),
        new IOException("Cannot read row 7", new FileNotFoundException()),
        new MongoException(11000, "duplicate key"),
        new R2dbcBadGrammarException(),
        new R2dbcDataIntegrityViolationException(),
        new R2dbcNonTransientResourceException("division by zero", "22012"),
        new DataIntegrityViolationException("duplicate", postgres("23505")),
        new SQLException(),
        new SQLException("Another vendor's code", "72000", 1040),
        mysql(1062, "23000"),
        mysql(1064, "42000"),
        postgres("42601"));
  }

  @ParameterizedTest
  @MethodSource("failuresOfTheSource")
  void knowsThatTheSourceIsFailing(Throwable failure) {
    assertClassified(failure, true);
  }

  @ParameterizedTest
  @MethodSource("failuresOfOneKey")
  void doesNotBlameTheSourceForOneKey(Throwable failure) {
    assertClassified(failure, false);
  }

  @ParameterizedTest
  @EnumSource(Status.Code.class)
  void readsGrpcStatus(Status.Code code) {
    boolean failing =
        Set.of("DEADLINE_EXCEEDED", "UNAVAILABLE", "RESOURCE_EXHAUSTED").contains(code.name());
    assertClassified(code.toStatus().asRuntimeException(), failing);
    assertClassified(code.toStatus().asException(), failing);
  }

  @ParameterizedTest
  @CsvSource({
    "400,false",
    "403,false",
    "404,false",
    "410,false",
    "422,false",
    "499,false",
    "408,true",
    "429,true",
    "502,true",
    "503,true",
    "504,true"
  })
  void readsHttpStatus(int status, boolean failing) throws IOException {
    thrownByHttpClients(status).forEach(failure -> assertClassified(failure, failing));
  }

  /** A 500 is often one key's bug. Only the client that reports it as an I/O error counts it. */
  @Test
  void countsAnInternalServerErrorOnlyAsAnIoException() throws IOException {
    thrownByHttpClients(500)
        .forEach(failure -> assertClassified(failure, failure instanceof IOException));
  }

  @Test
  void knowsHikarisPoolTimeout() {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setDataSource(
          new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
              throw new SQLException("No connection to be had");
            }
          });
      pool.setInitializationFailTimeout(-1);
      pool.setConnectionTimeout(250);
      assertClassified(catchThrowable(pool::getConnection), true);
    }
  }

  @Test
  void endsOnACycleOfCauses() {
    Exception first = new Exception();
    first.initCause(new Exception(first));
    assertClassified(first, false);
  }

  private static void assertClassified(Throwable failure, boolean failing) {
    assertThat(failure).isNotNull();
    for (Throwable thrown :
        List.of(
            failure,
            new CompletionException(new IllegalStateException(failure)),
            failure instanceof IOException io ? new UncheckedIOException(io) : failure)) {
      assertThat(FailureClassifier.isInfrastructure(thrown)).as("%s", thrown).isEqualTo(failing);
    }
  }

  private static List<Throwable> thrownByHttpClients(int status) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
      Request request = Request.create(Request.HttpMethod.GET, url, Map.of(), null, UTF_8, null);
      RestTemplate template = new RestTemplate();
      return List.of(
          catchThrowable(() -> new URL(url).openConnection(Proxy.NO_PROXY).getInputStream()),
          catchThrowable(() -> template.getForObject(url, String.class)),
          catchThrowable(
              () -> RestClient.create(template).get().uri(url).retrieve().body(String.class)),
          WebClientResponseException.create(status, "", HttpHeaders.EMPTY, new byte[0], null),
          FeignException.errorStatus(
              "get", Response.builder().status(status).request(request).build()));
    } finally {
      server.stop(0);
    }
  }

  private static SQLException mysql(int code, String state) {
    return SQLError.createSQLException("error " + code, state, code, false, null);
  }

  private static SQLException postgres(String state) {
    return new PSQLException(new ServerErrorMessage("SERROR\0C" + state + "\0M" + state + "\0"));
  }

  private static InputStream timingOut() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        throw new SocketTimeoutException();
      }
    };
  }
}
