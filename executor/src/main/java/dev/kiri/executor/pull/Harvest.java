package dev.kiri.executor.pull;

import static dev.kiri.planner.live.CatalogException.runUnlessForbidden;

import dev.kiri.planner.observed.Item;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Sighting;
import dev.kiri.planner.observed.Source;
import dev.kiri.planner.observed.Unread;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Gathers what an explorer finds, and runs its reads in parallel. */
public final class Harvest {
  private final PullRequest request;
  private final Set<Source> lacking;
  private final Consumer<Runnable> workers;
  private final Consumer<Observed> sink;
  private final Set<Item> seen = ConcurrentHashMap.newKeySet();
  private final Set<Unread> unread = ConcurrentHashMap.newKeySet();

  public Harvest(
      PullRequest request,
      Set<Source> lacking,
      Consumer<Runnable> workers,
      Consumer<Observed> sink) {
    this.request = request;
    this.lacking = lacking;
    this.workers = workers;
    this.sink = sink;
  }

  public PullRequest request() {
    return request;
  }

  public boolean wants(Source source) {
    return request.sources().contains(source) && !lacking.contains(source);
  }

  public void found(Observed observed) {
    Item item = Item.of(observed);
    boolean empty = observed instanceof Observed.Tags tags && tags.assignments().isEmpty();
    boolean excluded = (!item.place().equals(Place.EVERYWHERE) && request.excludes(item.place()))
        || (item.upstream() != null && request.excludes(item.upstream()));
    if (wants(observed.source()) && !empty && !excluded && seen.add(item)) {
      sink.accept(observed);
    }
  }

  /** A table, with its tags if they were read. */
  public void found(Sighting sighting) {
    found(sighting.table());
    if (sighting.tags() != null) {
      found(sighting.tags());
    }
  }

  /**
   * Runs a read if its first source is wanted. If it is forbidden, all of its sources count as not
   * read there; any other failure ends the pull.
   */
  public void read(Place place, List<Source> sources, Runnable read) {
    if (!wants(sources.get(0)) || (!place.equals(Place.EVERYWHERE) && request.excludes(place))) {
      return;
    }
    workers.accept(() -> runUnlessForbidden(
        read, reason -> sources.forEach(source -> notRead(source, place, reason))));
  }

  public void notRead(Source source, Place place, String reason) {
    if (request.sources().contains(source)) {
      unread.add(new Unread(source, place, reason));
    }
  }

  public Set<Item> seen() {
    return seen;
  }

  public List<Unread> unread() {
    return unread.stream()
        .sorted(Comparator.comparing(Unread::source)
            .thenComparing(Unread::place)
            .thenComparing(Unread::reason))
        .toList();
  }
}
