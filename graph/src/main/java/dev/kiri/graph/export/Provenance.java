package dev.kiri.graph.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.ObservationKind;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The read of the live catalog that an exported item rests on. It is stored with the item, so that
 * a later export which has not made that read, as from a fresh checkout, leaves the item alone.
 */
public record Provenance(ObservationKind kind, ObjectId place) {
  /** Stored with an item that only the contracts speak of. Those are always read in full. */
  public static final String CONTRACTS = "contracts";

  /** Ends the stored form for a volume, whose tags are read as those of a table of its name are. */
  private static final String OF_VOLUME = "/volume";

  /** The stored form, which holds no space or markup. */
  public static String of(ObservationKind kind, ObjectId place) {
    return Stream.of(kind.label(), place.catalog(), place.schema(), place.object())
        .map(part -> URLEncoder.encode(part, UTF_8))
        .collect(joining("/", "", place.kind() == ObjectKind.VOLUME ? OF_VOLUME : ""));
  }

  /** For a fact about a dataset, which is the contract's unless the object was seen. */
  public static String of(ObservationKind kind, Dataset dataset) {
    return dataset.observed() == null ? CONTRACTS : of(kind, dataset.observed().place());
  }

  /**
   * For the object itself. What only a pull names, by lineage or by its contents, is no fact of the
   * contracts.
   */
  public static String of(Dataset dataset, Estate estate) {
    ObservationKind listing = ObservationKind.listing(dataset.kind());
    boolean implied =
        dataset.kind().isContainer() ? estate.pull().isPresent() : dataset.contract() == null;
    return implied && dataset.place() != null ? of(listing, dataset.place()) : of(listing, dataset);
  }

  static Optional<Provenance> parse(String stored) {
    if (!stored.matches("([\\w.*+/-]|%\\p{XDigit}{2})+")) {
      return Optional.empty();
    }
    List<String> parts = Stream.of(stored.split("/", -1))
        .map(part -> URLDecoder.decode(part, UTF_8))
        .toList();
    boolean volume = parts.size() == 5 && stored.endsWith(OF_VOLUME);
    return Stream.of(ObservationKind.values())
        .filter(kind -> (volume || parts.size() == 4) && kind.label().equals(parts.get(0)))
        .findFirst()
        .map(kind -> new Provenance(
            kind,
            volume
                ? ObjectId.of(ObjectKind.VOLUME, parts.subList(1, 4))
                : placeOf(kind, parts.subList(1, 4))));
  }

  private static ObjectId placeOf(ObservationKind kind, List<String> parts) {
    int depth = parts.indexOf("");
    boolean model = kind == ObservationKind.MODELS || kind == ObservationKind.MODEL_TAGS;
    return ObjectId.of(
        depth >= 0 ? ObjectKind.values()[depth] : model ? ObjectKind.MODEL : ObjectKind.TABLE,
        parts);
  }
}
