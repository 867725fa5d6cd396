package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.sequences.SequenceDice.Option;
import dev.kiri.sandbox.sequences.Sources.Place;
import dev.kiri.sandbox.sequences.Sources.Topic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Random edits of the contracts and {@code kiri.yml}. */
final class SourceEdits {
  private final SequenceDice dice;
  private final Journal journal;
  private final List<String> principals;
  private Sources sources = Sources.EMPTY;

  SourceEdits(SequenceDice dice, Journal journal, List<String> principals) {
    this.dice = dice;
    this.journal = journal;
    this.principals = principals;
  }

  /** A source and two tables, with enough on them to have something to lose. */
  Sources first(boolean takesComments) {
    sources = Sources.EMPTY;
    List.of(Sources.FEED, "orders", "customer").forEach(this::addContract);
    if (!takesComments && dice.percent(75)) {
      set(Place.setting(Topic.MANAGE), "tags,owner,lineage");
    }
    if (dice.percent(40)) {
      set(Place.setting(Topic.CLASS_KEY), "sensitivity");
    }
    for (int count = dice.below(6); count > 0; count--) {
      annotate(dice.pick(sources.tableContracts()));
    }
    return sources;
  }

  Sources edit(Sources current) {
    sources = current;
    if (sources.tableContracts().isEmpty()) {
      addContract(dice.pick(List.of("orders", "customer")));
      return sources;
    }
    String contract = dice.pick(sources.tableContracts());
    String name = sources.get(contract, "", Topic.NAME);
    dice.runOneOf(
        new Option(50, () -> annotate(contract)),
        new Option(8, () -> restate()),
        new Option(14, () -> remap(contract)),
        new Option(14, () -> reshape(contract)),
        new Option(9, () -> addOrDrop(dice.pick(Sources.CONTRACTS))),
        new Option(3, () -> set(new Place(contract, "", Topic.NAME), otherName(name))),
        new Option(2, () -> change(new Place(contract, "", Topic.SCHEMA), "archive", null)),
        new Option(2, () -> change(new Place(contract, "", Topic.VERSION), "1.1.0", "2.0.0")),
        new Option(1, () -> sources.contracts().forEach(this::addOrDrop)),
        new Option(12, () -> changeSetting(contract)));
    return sources;
  }

  /** Adds a table or a column, as the commonest pull request does. */
  Sources addObject(Sources current) {
    sources = current;
    String contract = dice.pick(Sources.CONTRACTS.subList(1, Sources.CONTRACTS.size()));
    String column = dice.pick(List.of("note", "phone"));
    if (!sources.contracts().contains(contract)) {
      addContract(contract);
    } else if (!sources.columns(contract).contains(column)) {
      addColumn(contract, column);
    }
    return sources;
  }

  private void addOrDrop(String contract) {
    if (sources.contracts().contains(contract)) {
      set(new Place(contract, "", Topic.NAME), null);
    } else {
      addContract(contract);
    }
  }

  private void addContract(String contract) {
    set(new Place(contract, "", Topic.NAME), contract);
    set(new Place(contract, "", Topic.VERSION), "1.0.0");
    set(new Place(contract, "id", Topic.NAME), "id");
    if (!contract.equals(Sources.FEED)) {
      addColumn(contract, "email");
      annotate(new Place(contract, "", Topic.DESCRIPTION));
      annotate(new Place(contract, dice.pick(List.of("", "id", "email")), Topic.UPSTREAM));
    }
  }

  private void addColumn(String contract, String column) {
    set(new Place(contract, column, Topic.NAME), column);
    for (Topic topic : List.of(Topic.PII, Topic.CLASS, Topic.MASK, Topic.DESCRIPTION)) {
      if (dice.percent(55)) {
        annotate(new Place(contract, column, topic));
      }
    }
  }

  /** The column {@code id} stays, since column lineage starts from it. */
  private void reshape(String contract) {
    String column = dice.pick(Sources.COLUMNS.subList(1, Sources.COLUMNS.size()));
    Place place = new Place(contract, column, Topic.NAME);
    String name = sources.statements().get(place);
    if (name == null) {
      addColumn(contract, column);
    } else {
      set(place, dice.percent(60) ? otherName(name) : null);
    }
  }

  private static String otherName(String name) {
    return name.equals(Sources.idOf(name)) ? name + "_new" : Sources.idOf(name);
  }

  /** Changes protection that is already stated, which is where consent matters. */
  private void restate() {
    List<Place> stated = sources.statements().keySet().stream()
        .filter(place -> !place.column().isEmpty()
            && List.of(Topic.CLASS, Topic.PII, Topic.MASK).contains(place.topic()))
        .toList();
    if (!stated.isEmpty()) {
      annotate(dice.pick(stated));
    }
  }

  /** Changes the columns of an edge that stays, which Databricks must delete and make again. */
  private void remap(String contract) {
    Place place = new Place(contract, dice.pick(sources.columns(contract)), Topic.UPSTREAM);
    String upstream = sources.upstreams(contract).findFirst().orElse(Sources.FEED);
    change(place, upstream, null);
  }

  private void annotate(String contract) {
    boolean ofTable = dice.percent(35);
    List<Topic> topics = new ArrayList<>(List.of(Topic.DESCRIPTION, Topic.CLASS, Topic.UPSTREAM));
    topics.addAll(ofTable ? List.of(Topic.TIER, Topic.PRINCIPAL) : List.of(Topic.PII, Topic.MASK));
    annotate(new Place(
        contract, ofTable ? "" : dice.pick(sources.columns(contract)), dice.pick(topics)));
  }

  private void annotate(Place place) {
    switch (place.topic()) {
      case DESCRIPTION -> change(place, "First text.", "Second text.", "Third text.", "", null);
      case CLASS -> change(place, "public", "internal", "confidential", "restricted", "none", null);
      case PII -> change(place, "true", "contact", "identity", "contact,identity", null);
      case MASK -> change(place, "full", "partial", "none", null);
      case TIER -> change(place, "1", "2", null);
      case PRINCIPAL -> change(place, principals.get(0), principals.get(1), null);
      case UPSTREAM -> {
        List<@Nullable String> earlier = new ArrayList<>(
            Sources.CONTRACTS.subList(0, Sources.CONTRACTS.indexOf(place.contract())));
        earlier.add(null);
        change(place, earlier.toArray(String[]::new));
      }
      default -> throw new IllegalArgumentException(place.toString());
    }
  }

  private void changeSetting(String contract) {
    Place place = Place.setting(dice.pick(List.of(
        Topic.MANAGE,
        Topic.EXCLUDE,
        Topic.CLASS,
        Topic.CLASS_ORDER,
        Topic.CLASS_KEY,
        Topic.INHERITED_TAGS)));
    switch (place.topic()) {
      case MANAGE -> change(place, "tags", "tags,owner,lineage", "comments,lineage", null, null);
      case EXCLUDE -> change(place, contract, null);
      case CLASS -> change(place, "internal", "confidential", null);
      case CLASS_ORDER ->
        change(
            place,
            "none,public,internal,confidential,restricted",
            "restricted,confidential,internal,public,none",
            null);
      case CLASS_KEY -> change(place, "sensitivity", null);
      default -> change(place, "false", null);
    }
  }

  private void change(Place place, @Nullable String... choices) {
    set(place, dice.otherThan(sources.statements().get(place), choices));
  }

  private void set(Place place, @Nullable String value) {
    journal.note("edit " + place + " = " + value);
    sources = sources.with(place, value);
  }
}
