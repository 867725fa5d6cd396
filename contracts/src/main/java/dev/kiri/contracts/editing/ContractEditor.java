package dev.kiri.contracts.editing;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.contracts.yaml.EditRefusedException;
import dev.kiri.contracts.yaml.EditableFile;
import dev.kiri.contracts.yaml.EditableNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Edits the bytes of one contract file. An edit stands only if the file then still imports, and
 * says what the edit wanted.
 */
public final class ContractEditor {
  /** The bytes after all edits that could be made, and an outcome for each edit, in order. */
  @SuppressWarnings("ArrayRecordComponent") // never compared or shared
  public record Result(byte[] bytes, List<EditOutcome> outcomes) {}

  private final ContractReader reader;
  private final Governance governance;
  private final boolean acceptRisk;
  private final String path;
  /** As the file stood at first, which is how edits name them. */
  private final List<AssetHeader> headers;

  private final List<EditOutcome> outcomes = new ArrayList<>();
  private byte[] bytes;
  private ContractReader.Reading reading;

  private ContractEditor(
      ContractReader reader, Governance governance, boolean acceptRisk, String path, byte[] bytes) {
    this.reader = reader;
    this.governance = governance;
    this.acceptRisk = acceptRisk;
    this.path = path;
    this.bytes = bytes;
    this.reading = reader.read(path, bytes);
    this.headers = errorIn(reading).isPresent()
        ? List.of()
        : reading.assets().stream().map(Asset::header).toList();
  }

  /** @param acceptRisk whether an edit may lower a class or drop PII */
  public static Result edit(
      String path,
      byte[] bytes,
      List<AssetEdit> edits,
      Governance governance,
      Map<String, String> environment,
      boolean acceptRisk) {
    ContractEditor editor = new ContractEditor(
        new ContractReader(governance, environment), governance, acceptRisk, path, bytes);
    editor.makeOrSplit(edits);
    return new Result(editor.bytes, editor.outcomes);
  }

  /**
   * All at once reads a large file only a few times. Halving finds the edits that cannot be made.
   */
  private void makeOrSplit(List<AssetEdit> edits) {
    EditOutcome.Status status = EditOutcome.Status.WEAKENS;
    Optional<String> obstacle;
    try {
      obstacle = makeUnlessWeaker(edits);
    } catch (EditRefusedException refused) {
      status = EditOutcome.Status.REFUSED;
      obstacle = Optional.of(String.valueOf(refused.getMessage()));
    }
    if (obstacle.isPresent() && edits.size() == 1) {
      outcomes.add(new EditOutcome(edits.get(0), status, obstacle.get()));
    } else if (obstacle.isPresent()) {
      makeOrSplit(edits.subList(0, edits.size() / 2));
      makeOrSplit(edits.subList(edits.size() / 2, edits.size()));
    }
  }

  /** Says how they would weaken an asset, or else makes them. */
  private Optional<String> makeUnlessWeaker(List<AssetEdit> edits) {
    List<Integer> places = edits.stream().map(this::placeOf).toList();
    EditableFile file = new EditableFile(path, bytes);
    List<EditableNode> objects = objectsOf(file);
    Map<Integer, ObjectEditor> editors = new TreeMap<>();
    List<EditOutcome> made = new ArrayList<>();
    for (int index = 0; index < edits.size(); index++) {
      Asset asset = reading.assets().get(places.get(index));
      ObjectEditor editor = editors.computeIfAbsent(
          places.get(index),
          place -> new ObjectEditor(objects.get(place), asset, new PiiMarks(governance)));
      int changes = file.changeCount();
      edits.get(index).edits().stream()
          .filter(edit -> !StatedValues.satisfy(asset, edit).orElse(false))
          .forEach(editor::make);
      made.add(new EditOutcome(
          edits.get(index),
          file.changeCount() == changes ? EditOutcome.Status.UNCHANGED : EditOutcome.Status.MADE,
          null));
    }
    byte[] edited = file.toBytes();
    ContractReader.Reading after = reader.read(path, edited);
    requireEffect(edits, places, after);
    Optional<String> weakening = editors.keySet().stream()
        .filter(place -> !acceptRisk)
        .flatMap(place -> new Weakening(governance)
            .between(reading.assets().get(place), after.assets().get(place)).stream())
        .findFirst();
    if (weakening.isEmpty()) {
      bytes = edited;
      reading = after;
      outcomes.addAll(made);
    }
    return weakening;
  }

  private int placeOf(AssetEdit edit) {
    int place = headers.indexOf(edit.asset());
    if (place < 0) {
      throw new EditRefusedException("the file has changed since kiri read it");
    }
    return place;
  }

  /** One for each asset, in the same order. */
  private List<EditableNode> objectsOf(EditableFile file) {
    List<EditableNode> objects = file.documents().stream()
        .flatMap(document -> document.get("schema").filter(EditableNode::isList).stream())
        .flatMap(schema -> schema.children().stream())
        .toList();
    if (objects.size() != headers.size()) {
      throw new EditRefusedException("the file also holds a 'schema' that is no contract's");
    }
    return objects;
  }

  private static void requireEffect(
      List<AssetEdit> edits, List<Integer> places, ContractReader.Reading after) {
    Optional<Problem> error = errorIn(after);
    if (error.isPresent()) {
      throw new EditRefusedException(
          "the contract would have an error: " + error.get().cause());
    }
    for (int index = 0; index < edits.size(); index++) {
      Asset asset = after.assets().get(places.get(index));
      if (!edits.get(index).edits().stream()
          .allMatch(edit -> StatedValues.satisfy(asset, edit).orElse(true))) {
        throw new EditRefusedException(
            "the value comes from another place, such as the contract's defaults, a column or a nested field");
      }
    }
  }

  private static Optional<Problem> errorIn(ContractReader.Reading reading) {
    return reading.problems().stream().filter(problem -> problem.fails(false)).findFirst();
  }
}
