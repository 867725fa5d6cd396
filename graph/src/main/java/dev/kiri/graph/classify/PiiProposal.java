package dev.kiri.graph.classify;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A PII mark that a column lacks.
 *
 * @param categories sorted; empty if the only evidence is PII of no known category upstream
 */
public record PiiProposal(
    Dataset table, Attribute column, List<String> categories, List<ProposalEvidence> evidence) {

  /** The review state that tells a guess from a mark that a person made. */
  static final String UNREVIEWED = "new";

  public Flow.End subject() {
    return new Flow.End(table.id(), column.name());
  }

  /** The line of its column or, if the contract does not list that, of its table. */
  public @Nullable Location source() {
    Location at = table.source();
    return at == null || column.declared() == null
        ? at
        : at.atLine(column.declared().line());
  }

  /** Empty if the table has no contract to hold it. */
  public Optional<AssetEdit> toEdit() {
    Asset contract = table.contract();
    if (contract == null) {
      return Optional.empty();
    }
    Pii pii = new Pii(categories, false, 0);
    Column declared = column.declared();
    return Optional.of(
        declared == null
            ? new AssetEdit(contract.header(), listing(column, pii))
            : new AssetEdit(
                contract.header(),
                new ContractEdit.SetPii(declared.name(), pii),
                new ContractEdit.SetProperty(declared.name(), "kiri.review_state", UNREVIEWED)));
  }

  /** Lists a live column in its contract, with a mark if one is given. */
  static ContractEdit listing(Attribute column, @Nullable Pii pii) {
    Structure.Member live = requireNonNull(column.live());
    Stated review = pii == null ? null : new Stated(UNREVIEWED, 0);
    Column stated = new Column(
        live.name(),
        live.name(),
        0,
        live.type(),
        null,
        false,
        null,
        null,
        false,
        pii,
        review,
        List.of(),
        List.of(),
        Map.of());
    return new ContractEdit.AddColumn(stated, live, null);
  }
}
