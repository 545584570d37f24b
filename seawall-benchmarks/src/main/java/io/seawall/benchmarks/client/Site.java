package io.seawall.benchmarks.client;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Where a client lives: the Redis that it talks to, and what must be closed after it. */
public final class Site implements AutoCloseable {
  private final List<String> uris;
  private final Deque<Runnable> closers = new ArrayDeque<>();

  /** Takes one server's address, or those of a cluster. */
  public Site(List<String> uris) {
    this.uris = uris;
  }

  public String uri() {
    return uris.get(0);
  }

  List<String> uris() {
    return uris;
  }

  boolean isCluster() {
    return uris.size() > 1;
  }

  /** Closes the resource at the end, before those that were opened earlier. */
  public <T> T own(T resource, Consumer<T> close) {
    closers.push(() -> close.accept(resource));
    return resource;
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }
}
