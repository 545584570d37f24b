package io.seawall.spring.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * A set-up that rows share.
 *
 * @param properties those under {@code seawall} mean nothing to a peer
 * @param served whether Seawall must serve the caches, or may leave them to the old manager
 */
record Application(
    List<Provider> peers,
    List<Class<?>> beans,
    List<String> properties,
    ClassLoader loader,
    boolean served) {

  static Application onBootsManager(Class<?>... beans) {
    return of(List.of(Provider.REDIS, Provider.CAFFEINE), beans);
  }

  static Application onOwnManager(Class<?>... beans) {
    return of(List.of(Provider.OWN_MANAGER), beans);
  }

  static Application takenOver(Class<?>... beans) {
    return onOwnManager(beans).with("seawall.take-over=*");
  }

  Application with(String... more) {
    List<String> all = Stream.concat(properties.stream(), Stream.of(more)).toList();
    return new Application(peers, beans, all, loader, served);
  }

  Application comparedWith(Provider peer) {
    return new Application(List.of(peer), beans, properties, loader, served);
  }

  Application loadedBy(ClassLoader other) {
    return new Application(peers, beans, properties, other, served);
  }

  Application mayKeepItsManager() {
    return new Application(peers, beans, properties, loader, false);
  }

  Row row(String name, Row.Script script, Class<?>... moreBeans) {
    return new Row(name, this, List.of(moreBeans), script);
  }

  boolean runsOn(Provider provider) {
    return provider == Provider.SEAWALL || peers.contains(provider);
  }

  private static Application of(List<Provider> peers, Class<?>... beans) {
    return new Application(peers, List.of(beans), List.of(), Base.class.getClassLoader(), true);
  }
}
