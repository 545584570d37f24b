package io.seawall.lab;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate authority, and a certificate from it for 127.0.0.1 and localhost. */
public final class PrivateCa implements AutoCloseable {
  private static final String OPENSSL_CONFIG =
      """
      [req]
      distinguished_name = name
      [name]
      [authority]
      basicConstraints = critical, CA:TRUE
      keyUsage = critical, keyCertSign
      [server]
      subjectAltName = %s
      """;

  private final Workspace workspace;
  private final SSLContext sslContext;

  private PrivateCa(Workspace workspace, String names) {
    this.workspace = workspace;
    workspace.append("openssl.cnf", OPENSSL_CONFIG.formatted(names));
    openssl(workspace, "ecparam -genkey -name prime256v1 -noout -out ca.key");
    openssl(workspace, "ecparam -genkey -name prime256v1 -noout -out server.key");
    openssl(
        workspace,
        "req -config openssl.cnf -new -x509 -sha256 -days 7 -extensions authority"
            + " -subj /CN=seawall-lab -key ca.key -out ca.pem");
    openssl(
        workspace,
        "req -config openssl.cnf -new -subj /CN=localhost -key server.key -out server.csr");
    openssl(
        workspace,
        "x509 -req -sha256 -days 7 -extfile openssl.cnf -extensions server -set_serial 1"
            + " -CA ca.pem -CAkey ca.key -in server.csr -out server.pem");
    sslContext = trusting(workspace.file("ca.pem"));
  }

  public static PrivateCa create() {
    return naming("IP:127.0.0.1, DNS:localhost");
  }

  /** With a certificate for other names, in OpenSSL's form. */
  public static PrivateCa naming(String names) {
    Workspace workspace = Workspace.create();
    return workspace.setUp(() -> new PrivateCa(workspace, names));
  }

  /** The authority's certificate in PEM form, for clients to trust. */
  public Path caFile() {
    return workspace.file("ca.pem");
  }

  /** A client context that trusts this authority alone. */
  public SSLContext sslContext() {
    return sslContext;
  }

  /** Settings for a server that uses TLS with its clients and with other servers. */
  List<String> redisConfig(int port) {
    return Stream.of(
            List.of("--port", "0", "--tls-port", Integer.toString(port)),
            List.of("--tls-cert-file", workspace.file("server.pem").toString()),
            List.of("--tls-key-file", workspace.file("server.key").toString()),
            List.of("--tls-ca-cert-file", caFile().toString(), "--tls-auth-clients", "no"),
            List.of("--tls-replication", "yes", "--tls-cluster", "yes"))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public void close() {
    workspace.close();
  }

  private static void openssl(Workspace workspace, String arguments) {
    workspace.run(
        Stream.concat(Stream.of(Program.OPENSSL.path()), Stream.of(arguments.split(" "))).toList());
  }

  private static SSLContext trusting(Path certificate) {
    try (InputStream pem = Files.newInputStream(certificate)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      store.setCertificateEntry(
          "ca", CertificateFactory.getInstance("X.509").generateCertificate(pem));
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new LabException("cannot read " + certificate, e);
    }
  }
}
