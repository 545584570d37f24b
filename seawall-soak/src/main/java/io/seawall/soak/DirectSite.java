package io.seawall.soak;

import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.RestrictedEndpoint;
import io.seawall.lab.Service;
import io.seawall.lab.ShardingProxy;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Servers that never fail over, behind one address, which each node reaches over a link of its own.
 */
final class DirectSite implements Site {
  private final List<RedisServer> servers;
  private final Runnable closeServers;
  private final String uri;

  /** None if the endpoint announces its own address, which would lead the nodes around them. */
  private final List<FaultProxy> links;

  private DirectSite(
      String uri, List<FaultProxy> links, List<RedisServer> servers, Runnable closeServers) {
    this.uri = uri;
    this.links = links;
    this.servers = servers;
    this.closeServers = closeServers;
  }

  static Site standalone() {
    RedisServer server = RedisServer.start();
    return new DirectSite(server.uri(), linksTo(server.port()), List.of(server), server::close);
  }

  static Site twemproxy() {
    ShardingProxy proxy = ShardingProxy.start();
    return new DirectSite(proxy.uri(), linksTo(proxy.port()), proxy.shards(), proxy::close);
  }

  static Site imitating(Service service) {
    RestrictedEndpoint endpoint = service.start();
    List<FaultProxy> links = endpoint.announcesItself() ? List.of() : linksTo(endpoint.port());
    return new DirectSite(endpoint.uri(), links, endpoint.shards().primaries(), endpoint::close);
  }

  private static List<FaultProxy> linksTo(int port) {
    return Stream.generate(() -> FaultProxy.to(port)).limit(Fleet.SIZE).toList();
  }

  @Override
  public List<String> uris(int place) {
    return List.of(links.isEmpty() ? uri : links.get(place).uri());
  }

  @Override
  public List<RedisServer> primaries() {
    return servers;
  }

  @Override
  public List<Fault> faults() {
    Stream<Fault> ofServers =
        Stream.of(
            new Fault("Redis killed, restarts empty", scene -> whileDead(scene, scene::hold)),
            new Fault("Redis down while a node starts", DirectSite::startWithoutRedis),
            new Fault("Redis restarts from an old snapshot", DirectSite::restore),
            new Fault("Redis frozen", DirectSite::freeze));
    Stream<Fault> ofLinks =
        Stream.of(
            onLink("link cut", FaultProxy::cut),
            onLink("link is a black hole", FaultProxy::blackHole),
            onLink("link slow", link -> link.delay(Duration.ofMillis(90))),
            onLink("link drops a reply", FaultProxy::dropNextReply));
    return (links.isEmpty() ? ofServers : Stream.concat(ofServers, ofLinks)).toList();
  }

  @Override
  public void close() {
    links.forEach(FaultProxy::close);
    closeServers.run();
  }

  private Fault onLink(String name, Consumer<FaultProxy> damage) {
    return new Fault(
        name,
        scene -> {
          FaultProxy link = links.get(scene.victim());
          damage.accept(link);
          scene.hold();
          link.restore();
        });
  }

  private static void whileDead(Scene scene, Runnable meanwhile) {
    RedisServer server = scene.primary();
    server.kill();
    meanwhile.run();
    server.restart();
  }

  private static void startWithoutRedis(Scene scene) {
    whileDead(scene, () -> scene.fleet.replace(scene.random.nextInt(Fleet.SIZE)));
  }

  private static void restore(Scene scene) {
    RedisServer server = scene.primary();
    scene.loseWritesAfter(server::snapshot);
    server.restartFromSnapshot();
  }

  private static void freeze(Scene scene) {
    RedisServer server = scene.primary();
    server.freeze();
    scene.hold();
    server.thaw();
  }
}
