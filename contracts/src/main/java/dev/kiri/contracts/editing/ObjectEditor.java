package dev.kiri.contracts.editing;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.writing.ContractWriter;
import dev.kiri.contracts.yaml.EditRefusedException;
import dev.kiri.contracts.yaml.EditableNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes edits to the object of one asset. Whether they take effect is for the caller to check. */
final class ObjectEditor {
  private static final String CATEGORIES = "kiri.pii.categories";
  private static final String DIRECT = "kiri.pii.direct_identifier";

  private final EditableNode table;
  private final Asset asset;
  private final PiiMarks marks;
  private final Map<String, EditableNode> columns = new HashMap<>();

  ObjectEditor(EditableNode table, Asset asset, PiiMarks marks) {
    this.table = table;
    this.asset = asset;
    this.marks = marks;
    List<EditableNode> written =
        table.get("properties").map(EditableNode::children).orElse(List.of());
    for (int index = 0; index < asset.columns().size(); index++) {
      columns.put(Names.fold(asset.columns().get(index).name()), written.get(index));
    }
  }

  void make(ContractEdit edit) {
    if (edit instanceof ContractEdit.AddColumn add) {
      addColumn(add);
      return;
    }
    EditableNode object = edit.column() == null ? table : columns.get(Names.fold(edit.column()));
    if (object == null) {
      throw new EditRefusedException("the contract does not list that column");
    }
    if (edit instanceof ContractEdit.SetDescription set) {
      describe(fieldOf(object, set.field()), set.description());
    } else if (edit instanceof ContractEdit.SetTag set && set.value() != null) {
      new TagEditor(object).set(set.key(), set.value());
    } else if (edit instanceof ContractEdit.SetTag unset) {
      new TagEditor(object).removeIf((key, value) -> key.equals(unset.key()));
    } else if (edit instanceof ContractEdit.SetClass set) {
      classify(object, set.value());
    } else if (edit instanceof ContractEdit.SetPii set) {
      markPii(
          object,
          set.pii(),
          StatedValues.of(asset, set.column()).map(StatedValues::pii).orElse(null));
    } else if (edit instanceof ContractEdit.SetProperty set && set.value() != null) {
      new PropertyEditor(object).set(set.name(), set.value());
    } else if (edit instanceof ContractEdit.SetProperty unset) {
      new PropertyEditor(object).remove(unset.name());
    } else if (edit instanceof ContractEdit.ChangeList change) {
      new PropertyEditor(object)
          .changeList(change.name(), change.added(), change.removed()::contains);
    } else if (edit instanceof ContractEdit.SetType set) {
      retype(object, set.type());
    } else if (edit instanceof ContractEdit.RemoveColumn remove) {
      object.remove();
      columns.remove(Names.fold(remove.column()));
    }
  }

  private void addColumn(ContractEdit.AddColumn add) {
    Map<String, Object> column =
        new LinkedHashMap<>(ContractWriter.column(add.stated(), add.member()));
    column.computeIfPresent("logicalType", (unused, type) -> forThisVersion(type.toString()));
    EditableNode properties = ObjectKeys.require(table, "properties");
    EditableNode after = add.after() == null ? null : columns.get(Names.fold(add.after()));
    String key = properties.isMap() ? String.valueOf(column.remove("name")) : null;
    columns.put(Names.fold(add.column()), properties.add(key, column, after));
  }

  private void retype(EditableNode column, String type) {
    String before = ContractWriter.logicalTypeOf(
        column.get("physicalType").map(EditableNode::text).orElse(""));
    String after = ContractWriter.logicalTypeOf(type);
    if (after != null && !after.equals(before)) {
      column.get("logicalType").ifPresent(logical -> logical.set(forThisVersion(after)));
    }
    ObjectKeys.put(column, "physicalType", type);
  }

  /** ODCS 3.0 has one word for all points in time. */
  private String forThisVersion(String logicalType) {
    boolean old = table
        .parent()
        .parent()
        .get("apiVersion")
        .filter(version -> version.text().matches("v?3\\.0.*"))
        .isPresent();
    return old && logicalType.startsWith("time") ? "date" : logicalType;
  }

  /** Adds the fields on the way that the contract does not list. */
  private static EditableNode fieldOf(EditableNode holder, List<String> path) {
    if (path.isEmpty()) {
      return holder;
    }
    String step = path.get(0);
    List<String> rest = path.subList(1, path.size());
    Optional<EditableNode> items = holder
        .get("items")
        .flatMap(node -> node.isList() ? node.children().stream().findFirst() : Optional.of(node));
    Optional<EditableNode> listed = holder.get("properties").stream()
        .flatMap(fields -> fields.children().stream())
        .filter(field -> step.equalsIgnoreCase(field
            .get("physicalName")
            .or(() -> field.get("name"))
            .map(name -> name.text().strip())
            .orElse(field.key())))
        .findFirst()
        .or(() -> holder.get("map").flatMap(map -> map.get(step)));
    if (listed.isPresent()) {
      return fieldOf(listed.get(), rest);
    }
    // A contract may leave out the step into an array.
    if (items.isPresent()) {
      return fieldOf(items.get(), step.equals("element") ? rest : path);
    }
    if (step.equals("element") && !rest.isEmpty()) {
      return fieldOf(
          holder.get("properties").isPresent() ? holder : ObjectKeys.put(holder, "items", Map.of()),
          rest);
    }
    EditableNode fields = ObjectKeys.require(holder, "properties");
    return fieldOf(
        fields.isMap()
            ? fields.add(step, Map.of(), null)
            : fields.add(null, Map.of("name", step), null),
        rest);
  }

  private static void describe(EditableNode object, Description description) {
    Optional<EditableNode> text =
        object.get("description").map(written -> written.get("purpose").orElse(written));
    if (text.isEmpty()) {
      ObjectKeys.put(object, "description", description.text());
    } else if (!text.get().text().stripTrailing().equals(description.text())) {
      text.get().set(description.text());
    }
    new PropertyEditor(object).setMap("kiri.localization.descriptions", description.translations());
  }

  /** The highest class wins, so every place that states one must change. */
  private void classify(EditableNode object, @Nullable String value) {
    PropertyEditor properties = new PropertyEditor(object);
    List<String> names = List.of("kiri.classification", "classification", "dataClassification");
    List<EditableNode> stated = Stream.concat(
            object.get("classification").stream(),
            names.stream().flatMap(name -> properties.find(name).stream()))
        .toList();
    if (value == null) {
      object.get("classification").ifPresent(EditableNode::remove);
      names.forEach(properties::remove);
    } else if (!stated.isEmpty()) {
      stated.forEach(place -> place.set(value));
    } else if (object.equals(table)) {
      // The standard gives that field to columns alone.
      properties.set(names.get(0), value);
    } else {
      ObjectKeys.put(object, "classification", value);
    }
  }

  private void markPii(EditableNode object, @Nullable Pii wanted, @Nullable Pii known) {
    BiPredicate<String, String> contradicts = (key, value) -> marks.read(key, value).stream()
        .anyMatch(reading -> wanted == null
            ? reading.isPii()
            : reading.verdict() == PiiMarks.Verdict.DENIES
                || (reading.category() != null
                    && !wanted.categories().contains(reading.category())));
    PropertyEditor properties = new PropertyEditor(object);
    new TagEditor(object).removeIf(contradicts);
    properties.removeIf((name, value) -> !value.text().isEmpty()
        && !PropertyEditor.isNamed(name, CATEGORIES)
        && contradicts.test(name, value.text()));
    List<String> had = known == null ? List.of() : known.categories();
    List<String> categories = wanted == null ? List.of() : wanted.categories();
    properties.changeList(
        CATEGORIES,
        categories.stream().filter(category -> !had.contains(category)).toList(),
        category -> !categories.contains(Names.fold(category)));
    if (wanted == null) {
      properties.remove(DIRECT);
    } else if (wanted.directIdentifier()) {
      properties.set(DIRECT, true);
    } else if (categories.isEmpty()) {
      properties.set("pii", true);
    }
  }
}
