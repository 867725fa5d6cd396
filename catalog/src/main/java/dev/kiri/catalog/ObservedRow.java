package dev.kiri.catalog;

import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.Observed;

/** Something observed, ready to be stored. */
public record ObservedRow(ObservationId item, String hash, String document) {
  public static ObservedRow of(Observed observed) {
    String document = JsonColumns.write(observed);
    return new ObservedRow(ObservationId.of(observed), Digests.sha256(document), document);
  }

  public Observed observed() {
    return JsonColumns.read(document, item.source().type());
  }
}
