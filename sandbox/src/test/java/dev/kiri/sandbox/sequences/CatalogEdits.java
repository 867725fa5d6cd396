package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.fixture.Spot;
import dev.kiri.sandbox.sequences.SequenceDice.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stewards, pipelines and another project do to the catalog. */
record CatalogEdits(Rig rig, SequenceDice dice, Journal journal, List<String> principals) {
  static final String FOREIGN_KEY = "legal_hold";

  void editSomething(Snapshot live, Declared declared) {
    Slot object = dice.pick(live.objects());
    String table = object.table();
    List<Slot> wanted =
        declared.values.keySet().stream().filter(slot -> canEdit(slot, live)).toList();
    Slot any = object.with(dice.pick(List.of(Slot.COMMENT, "tag:mask", "tag:sensitivity")));
    dice.runOneOf(
        new Option(wanted.isEmpty() ? 0 : 10, () -> edit(dice.pick(wanted), live, null)),
        new Option(6, () -> edit(any, live, null)),
        new Option(1, () -> edit(Slot.of(table, Slot.OWNER), live, null)),
        new Option(2, () -> addForeignTag(table)),
        new Option(live.mark(table) == null ? 2 : 0, () -> markForRival(table)),
        new Option(hasLineage(live, table) ? 1 : 0, () -> cutLineage(table)));
  }

  /** People leave kiri's bookkeeping alone, and its other tags where it does not govern. */
  static boolean canEdit(Slot slot, Snapshot live) {
    boolean protects = slot.field().matches("tag:kiri_(classification|is_pii|pii_category)");
    return live.hasObjectOf(slot)
        && (slot.isReservedTag()
            ? protects && live.isOurs(slot.table())
            : slot.isTag() || slot.is(Slot.COMMENT) || slot.is(Slot.OWNER));
  }

  /** Sets a value other than the present one and, if it can, the one to avoid. */
  void edit(Slot slot, Snapshot live, @Nullable String avoided) {
    List<@Nullable String> values = new ArrayList<>(valuesFor(slot));
    if (slot.isTag()) {
      values.add(null);
    }
    values.remove(live.get(slot));
    if (values.size() > 1 && avoided != null) {
      values.remove(avoided);
    }
    set(slot, dice.pick(values));
  }

  void markForRival(String table) {
    set(Slot.of(table, Slot.MARK), Snapshot.RIVAL_MARK);
  }

  /** Builds what the contracts describe. A tidy deployment also drops what they renamed or lost. */
  void deploy(Sources sources, Snapshot live, boolean tidy) {
    for (String contract : sources.tableContracts()) {
      String table = sources.table(contract);
      List<String> present = live.objects().stream()
          .filter(slot -> slot.table().equals(table) && !slot.column().isEmpty())
          .map(Slot::column)
          .toList();
      List<String> columns = Stream.concat(
              sources.columnNames(contract).stream(), tidy ? Stream.empty() : present.stream())
          .distinct()
          .sorted()
          .toList();
      if (!columns.equals(present)) {
        build(table, columns);
      }
      live.tables().stream()
          .filter(old -> tidy && !old.equals(table) && Sources.idOf(old).equals(contract))
          .forEach(this::drop);
    }
  }

  private void build(String table, List<String> columns) {
    journal.note("deploy " + table + " " + columns);
    List<SeedColumn> shape =
        columns.stream().map(name -> SeedColumn.of(name, "string")).toList();
    if (rig.built.add(table)) {
      rig.catalog.createTable(rig.nameOf(table), shape);
    } else {
      rig.catalog.reshape(rig.nameOf(table), shape);
    }
  }

  private void drop(String table) {
    journal.note("drop " + table);
    rig.built.remove(table);
    rig.catalog.dropTable(rig.nameOf(table));
  }

  private List<String> valuesFor(Slot slot) {
    return switch (slot.name()) {
      case "comment" -> List.of("Legal hold", "Ask the steward.", "First text.");
      case "owner" -> principals;
      case "mask" -> List.of("full", "partial", "hash");
      case "tier" -> List.of("0", "1");
      case "kiri_is_pii" -> List.of("true");
      case "kiri_pii_category" -> List.of("health", "contact,health");
      default -> List.of("restricted", "confidential", "public", "secret");
    };
  }

  private void set(Slot slot, @Nullable String value) {
    journal.note("catalog " + slot + " = " + value);
    Spot spot = new Spot(rig.nameOf(slot.table()), slot.column().isEmpty() ? null : slot.column());
    if (slot.is(Slot.COMMENT)) {
      rig.catalog.setComment(spot, Objects.requireNonNull(value));
    } else if (slot.is(Slot.OWNER)) {
      rig.catalog.setOwner(spot.table(), Objects.requireNonNull(value));
    } else if (value == null) {
      rig.catalog.removeTag(spot, slot.name());
    } else {
      rig.catalog.setTag(spot, slot.name(), value);
    }
  }

  private void addForeignTag(String table) {
    journal.note("catalog " + table + " gets " + FOREIGN_KEY);
    rig.catalog.setForeignTag(rig.nameOf(table), FOREIGN_KEY, "yes");
  }

  private static boolean hasLineage(Snapshot live, String table) {
    return live.values().keySet().stream()
        .anyMatch(slot -> slot.table().equals(table) && slot.isLineage());
  }

  private void cutLineage(String table) {
    journal.note("catalog " + table + " loses its upstreams");
    rig.catalog.setUpstream(rig.nameOf(table), List.of());
  }
}
