package io.seawall.lab;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One address in front of real servers, with some {@link Restriction}s. Like the proxies that it
 * imitates, it keeps its clients' connections while a shard is down or fails over.
 */
public final class RestrictedEndpoint implements AutoCloseable {
  private final Servers servers;
  private final Set<Restriction> restrictions;
  private final Shards shards;
  private final ScriptRules scripts;
  private final ServerSocket listener;
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();

  private RestrictedEndpoint(Servers servers, Set<Restriction> restrictions) {
    this.servers = servers;
    this.restrictions = restrictions;
    scripts = new ScriptRules(restrictions);
    List<String> config =
        new ArrayList<>(
            List.of(
                "--repl-diskless-sync-delay 0 --user endpoint on nopass ~* &* +@all".split(" ")));
    if (restrictions.contains(Restriction.NO_INFO_IN_SCRIPTS)) {
      config.add("-info");
    }
    if (restrictions.contains(Restriction.NO_TIME_IN_SCRIPTS)) {
      config.add("-time");
    }
    shards = new Shards(servers, restrictions.contains(Restriction.SHARDED) ? 2 : 1, config);
    if (restrictions.contains(Restriction.READS_FROM_REPLICAS)) {
      shards.addReplicas();
    }
    try {
      listener = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new LabException("cannot listen on " + Ports.HOST, e);
    }
  }

  public static RestrictedEndpoint start(Restriction... restrictions) {
    Servers servers = new Servers();
    RestrictedEndpoint endpoint =
        servers.setUp(() -> new RestrictedEndpoint(servers, Set.of(restrictions)));
    FaultProxy.daemon(endpoint::acceptUntilClosed).start();
    return endpoint;
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String uri() {
    String address = Ports.HOST + ":" + port();
    return restrictions.contains(Restriction.POSES_AS_SENTINEL)
        ? "redis-sentinel://" + address + "#" + SentinelGroup.NAME
        : "redis://" + address;
  }

  /** Whether clients learn its address from its answers, and so leave any proxy in between. */
  public boolean announcesItself() {
    return restrictions.contains(Restriction.POSES_AS_CLUSTER)
        || restrictions.contains(Restriction.POSES_AS_SENTINEL);
  }

  public Shards shards() {
    return shards;
  }

  @Override
  public void close() {
    FaultProxy.closeSocket(listener);
    clients.forEach(FaultProxy::closeSocket);
    servers.close();
  }

  private void acceptUntilClosed() {
    try {
      while (true) {
        Socket client = listener.accept();
        clients.add(client);
        Runnable serve =
            () -> {
              new EndpointClient(client, restrictions, shards, scripts).serve();
              clients.remove(client);
            };
        FaultProxy.daemon(serve).start();
      }
    } catch (IOException closed) {
      clients.forEach(FaultProxy::closeSocket);
    }
  }
}
