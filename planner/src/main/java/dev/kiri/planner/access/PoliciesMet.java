package dev.kiri.planner.access;

import dev.kiri.planner.observed.ObservationKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The policies that a query of a column meets. Through a view, they are those of the tables below.
 *
 * @param more whether there are others, which were not read
 */
public record PoliciesMet(List<TableAccess.Applying> known, Certainty more) {
  public static PoliciesMet on(TableAccess table, @Nullable String column) {
    return new PoliciesMet(
        table.policiesFor(column),
        table.view() ? Certainty.NO : table.moreThanRead(ObservationKind.POLICIES, 0));
  }

  /** For what is made of several columns. A mask is certain only if it is on all of them. */
  public static PoliciesMet across(List<PoliciesMet> sources) {
    return new PoliciesMet(
        sources.stream()
            .flatMap(source -> source.known().stream())
            .distinct()
            .map(one -> sources.stream().allMatch(source -> source.known().contains(one))
                ? one
                : new TableAccess.Applying(
                    one.policy(),
                    one.setOn(),
                    one.certainty()
                        .and(Certainty.unknown(
                            "the policy %s covers only part of what the view may take it from"
                                .formatted(one.policy().name())))))
            .toList(),
        Certainty.any(sources.stream().map(PoliciesMet::more)));
  }
}
