package dev.kiri.sandbox.sequences;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that say what a push or a verify is about. An empty text is no filter.
 *
 * @param base what the merge base declares, with {@code --changed-since}
 */
record Scope(
    String table,
    String column,
    String layer,
    boolean noLineage,
    boolean prune,
    boolean takeOver,
    @Nullable Declared base) {
  static final Scope ALL = new Scope("", "", "", false, false, false, null);
  static final Scope PRUNE = new Scope("", "", "", false, true, false, null);

  static Scope random(
      SequenceDice dice, Declared declared, Snapshot live, @Nullable Declared base) {
    List<Slot> named = new ArrayList<>(declared.values.keySet());
    named.removeIf(slot -> !slot.is(Slot.EXISTS));
    live.tables().stream()
        .filter(table -> live.isOurs(table) && !declared.excludes(table))
        .forEach(table -> named.add(Slot.of(table, Slot.EXISTS)));
    int filter = dice.below(base == null ? 10 : 30);
    Slot only = filter < 2 && !named.isEmpty() ? dice.pick(named) : Slot.of("", "");
    boolean hasOrphans =
        live.objects().stream().anyMatch(slot -> !declared.describesObjectOf(slot));
    boolean hasRival = live.values().containsValue(Snapshot.RIVAL_MARK);
    return new Scope(
        only.table(),
        only.column(),
        filter == 2 ? dice.pick(List.of("bronze", "silver")) : "",
        dice.percent(10),
        dice.percent(hasOrphans ? 65 : 25),
        hasRival && dice.percent(40),
        base);
  }

  Scope forVerify() {
    return new Scope(table, column, layer, noLineage, false, false, base);
  }

  /** Whether the filters let the value through. A column's tags need their table's mark. */
  boolean covers(Slot slot) {
    return (table.isEmpty() || table.equals(slot.table()))
        && (column.isEmpty() || column.equals(slot.column()) || slot.is(Slot.MARK))
        && (layer.isEmpty() || layer.equals(Sources.layerOf(Sources.idOf(slot.table()))))
        && !(noLineage && slot.isLineage());
  }

  List<String> options(String catalog) {
    List<String> options = new ArrayList<>(table.isEmpty() ? List.of() : urn(catalog));
    options.addAll(layer.isEmpty() ? List.of() : List.of("--type", layer));
    options.addAll(noLineage ? List.of("--no-lineage") : List.of());
    options.addAll(prune ? List.of("--prune") : List.of());
    options.addAll(takeOver ? List.of("--take-over", Snapshot.RIVAL_MARK) : List.of());
    options.addAll(base == null ? List.of() : List.of("--changed-since", "main"));
    return options;
  }

  /** All else carries over from the reviewed run. */
  List<String> optionsWithPlan(String catalog) {
    return column.isEmpty() ? List.of() : urn(catalog);
  }

  private List<String> urn(String catalog) {
    return List.of("--urn", catalog + "." + table + (column.isEmpty() ? "" : "#" + column));
  }
}
