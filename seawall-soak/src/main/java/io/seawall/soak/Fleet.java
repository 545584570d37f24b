package io.seawall.soak;

import io.seawall.soak.Event.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The nodes of a round. Each has a place, which a new node takes when it is killed. */
final class Fleet implements AutoCloseable {
  static final int SIZE = 3;

  private final Site site;
  private final Random seeds;
  private final Path database;
  private final List<NodeProcess> places = new ArrayList<>();
  private final List<NodeProcess> ended = new ArrayList<>();
  private final Queue<Event> events = new ConcurrentLinkedQueue<>();
  private int born;
  private boolean intents;

  Fleet(Site site, long seed) throws IOException {
    this.site = site;
    seeds = new Random(seed);
    database = Files.createTempFile("seawall-soak-", ".db");
    database.toFile().deleteOnExit();
  }

  void start(boolean withIntents) {
    intents = withIntents;
    for (int place = 0; place < SIZE; place++) {
      places.add(launch(place));
    }
    places.forEach(NodeProcess::awaitStart);
  }

  NodeProcess at(int place) {
    return places.get(place);
  }

  /** Kills a node with whatever leases and unsent writes it has, and waits for its successor. */
  void replace(int place) {
    at(place).kill();
    ended.add(at(place));
    places.set(place, launch(place));
    at(place).awaitStart();
  }

  /** Hands over the events so far. */
  void report(Checker checker) {
    for (int left = events.size(); left > 0; left--) {
      checker.add(events.remove());
    }
    ended.forEach(node -> checker.history.of(node.id).end());
  }

  /** Replaces nodes that ended by themselves, which is a failure. */
  void callRoll() {
    for (int place = 0; place < SIZE; place++) {
      if (!at(place).isAlive()) {
        events.add(new Failure(at(place).id, Time.now(), Time.now(), false, "its process died"));
        replace(place);
      }
    }
  }

  void stop() {
    callRoll();
    places.forEach(NodeProcess::askToStop);
    places.forEach(NodeProcess::awaitEnd);
    ended.addAll(places);
  }

  @Override
  public void close() {
    places.forEach(NodeProcess::kill);
  }

  private NodeProcess launch(int place) {
    List<String> arguments =
        new ArrayList<>(List.of(Long.toString(seeds.nextLong()), database.toString()));
    arguments.addAll(site.uris(place));
    return new NodeProcess(++born, intents, arguments, events::add);
  }
}
