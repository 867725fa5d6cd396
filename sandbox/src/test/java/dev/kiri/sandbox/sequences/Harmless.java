package dev.kiri.sandbox.sequences;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The list of what needs no consent. Everything else does.
 *
 * @param base what the merge base declares, in a pull request
 */
record Harmless(Declared declared, @Nullable Declared base, Snapshot live) {
  private static final Set<String> BOOKKEEPING = Set.of(
      "kiri_project",
      "kiri_managed",
      "kiri_layer",
      "kiri_domain",
      "kiri_contract",
      "kiri_contract_version");

  boolean covers(Slot slot, @Nullable String before, @Nullable String after) {
    if (slot.is(Slot.COMMENT)) {
      return before == null
          || (live.mark(slot.table()) != null && (base == null || before.equals(base.get(slot))));
    }
    if (!slot.isTag()) {
      return slot.isLineage();
    }
    if (before == null || BOOKKEEPING.contains(slot.name())) {
      return true;
    }
    if (after == null) {
      return false;
    }
    if (slot.is("tag:kiri_pii_category")) {
      return List.of(after.split(",")).containsAll(List.of(before.split(",")));
    }
    return (slot.is(declared.classField()) || slot.is("tag:kiri_classification"))
        && raises(declared, before, after)
        && (base == null || !raises(base, after, before));
  }

  /** Whether a first mark on the table would let a later push replace someone's comment unasked. */
  boolean markExposesComment(String table) {
    Sources everything = declared.sources.with(Sources.Place.setting(Sources.Topic.MANAGE), null);
    Declared wanted = new Declared(everything, "");
    return live.mark(table) == null
        && wanted.values.keySet().stream()
            .filter(slot -> slot.table().equals(table) && slot.is(Slot.COMMENT))
            .anyMatch(slot -> live.get(slot) != null && !live.holds(slot, wanted.get(slot)));
  }

  private static boolean raises(Declared project, String from, String to) {
    List<String> classes = project.classes();
    return classes.contains(from) && classes.indexOf(to) > classes.indexOf(from);
  }
}
