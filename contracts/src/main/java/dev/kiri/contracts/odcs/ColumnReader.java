package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns of one table, folding each nested field into its column. */
final class ColumnReader {

  /**
   * What a field and the fields under it say that counts for the column.
   *
   * @param piiPaths the marked fields, from the column down; the column itself is the empty path
   */
  private record Contents(
      @Nullable Stated classification,
      @Nullable Pii pii,
      List<Tag> tags,
      List<String> piiPaths,
      boolean piiDenied,
      List<Column.NestedField> fields) {}

  private final Classifier classifier;
  private final Spelling spelling;
  private final Problems problems;
  private final List<LineageRef> lineage = new ArrayList<>();

  private final Map<String, Integer> listedAsPii = new HashMap<>();
  private final NameVariables names;

  ColumnReader(Classifier classifier, Spelling spelling, NameVariables names, Problems problems) {
    this.names = names;
    this.classifier = classifier;
    this.spelling = spelling;
    this.problems = problems;
  }

  /** Reads the columns, which fall back to the class that the table declares or inherits. */
  List<Column> read(Element table, String tableName, @Nullable Stated inherited) {
    List<Column> columns = new ArrayList<>();
    Map<String, Column> byName = new HashMap<>();
    listedAsPii.putAll(table.piiColumnLines());
    Field properties = table.get("properties");
    for (Field entry : children(properties)) {
      Column column = column(entry, properties.isMap() ? entry.name() : null, inherited);
      if (column == null) {
        continue;
      }
      Column first = byName.putIfAbsent(column.name().toLowerCase(Locale.ROOT), column);
      if (first == null) {
        columns.add(column);
      } else {
        entry.error(
            "duplicate column %s in %s, first on line %d"
                .formatted(quote(column.name()), quote(tableName), first.line()),
            "keep one; the catalog ignores letter case in names");
      }
    }

    return columns;
  }

  /** What the columns read so far name as upstream. */
  List<LineageRef> lineage() {
    return lineage;
  }

  private @Nullable Column column(Field entry, @Nullable String key, @Nullable Stated inherited) {
    Element element = new Element(entry, Level.COLUMN, spelling);
    String logicalName = names.expand(entry.get("name"));
    logicalName = logicalName != null ? logicalName : key;
    String physicalName = names.expand(entry.get("physicalName"));
    String name = physicalName != null ? physicalName : logicalName;
    if (name == null || !entry.isMap()) {
      entry.error("a column has no name", "write '- name: <column>', in quotes if it is null");
      return null;
    }
    Stated own = classifier.declared(element, problems);
    Map<String, Description> fieldDescriptions = new TreeMap<>();
    Contents contents = contents(element, own, name, List.of(), fieldDescriptions);
    Stated classification = own != null
        ? contents.classification()
        : classifier.higher(contents.classification(), inherited);
    Stated reviewState = reviewState(element.get(KnownProperty.REVIEW_STATE));
    DerivedValues derived =
        new DerivedValues(classification, contents.pii()).put(BuiltInTag.REVIEW_STATE, reviewState);
    Field primaryKey = entry.get("primaryKey");
    return new Column(
        name,
        requireNonNullElse(logicalName, name),
        entry.line(),
        typeName(entry.get("physicalType")),
        typeName(entry.get("logicalType")),
        primaryKey.isText()
            && Objects.equals(Field.truthOf(requireNonNullElse(primaryKey.text(), "")), true),
        Descriptions.read(Descriptions.text(element), element.get(KnownProperty.DESCRIPTIONS)),
        classification,
        !Objects.equals(classification, contents.classification()),
        contents.pii(),
        reviewState,
        derived.reconcile(contents.tags(), classifier.governance(), problems),
        contents.piiPaths().contains("") ? List.of() : contents.piiPaths(),
        fieldDescriptions,
        contents.piiDenied(),
        contents.fields());
  }

  private Contents contents(
      Element element,
      @Nullable Stated own,
      String column,
      List<String> steps,
      Map<String, Description> descriptions) {
    String path = String.join(".", steps);
    lineage.addAll(element.lineage(column));
    Stated highest = own;
    PiiEvidence evidence = new PiiEvidence(classifier.marks(), problems).add(element);
    Integer listedAt =
        listedAsPii.get((path.isEmpty() ? column : column + "." + path).toLowerCase(Locale.ROOT));
    evidence.add(listedAt == null ? null : new Pii(List.of(), false, listedAt));
    List<String> piiPaths = new ArrayList<>(evidence.isAffirmed() ? List.of(path) : List.of());
    List<Tag> ofFields = new ArrayList<>();
    List<Column.NestedField> fields = new ArrayList<>();
    for (Field field : nested(element)) {
      Element child = new Element(field, Level.NESTED, spelling);

      List<String> toField =
          Stream.concat(steps.stream(), Stream.of(field.name())).toList();
      Field text = Descriptions.text(child);

      if (text.isText()) {
        Optional.ofNullable(Descriptions.read(text, child.get(KnownProperty.DESCRIPTIONS)))
            .ifPresent(description -> descriptions.put(DottedPath.join(toField), description));
      }
      Contents inner =
          contents(child, classifier.declared(child, problems), column, toField, descriptions);
      highest = classifier.higher(highest, inner.classification());
      evidence.add(inner.pii());
      piiPaths.addAll(inner.piiPaths());
      fields.add(new Column.NestedField(
          toField,
          typeName(field.get("physicalType").or(field.get("logicalType"))),
          inner.piiDenied()));
      fields.addAll(inner.fields());
      // That one field holds no PII says nothing of the others.
      inner.tags().stream()
          .filter(tag -> !classifier.marks().denies(tag.key(), tag.value()))
          .forEach(ofFields::add);
    }
    Pii pii = evidence.verdict();
    List<Tag> tags =
        Tags.over(Tags.consistentWith(pii, element.tags(), classifier.marks()), ofFields);
    ofFields.stream()
        .filter(tag -> !classifier.marks().flags(tag.key(), tag.value()))
        .filter(tag -> element.tags().stream()
            .anyMatch(other -> other.key().equals(tag.key()) && !other.value().equals(tag.value())))
        .forEach(tag -> problems.warning(
            tag.line(),
            "the tag %s has another value on the column, and the catalog takes only that one"
                .formatted(quote(tag.key())),
            "make the two agree, or tag only one"));
    return new Contents(highest, pii, tags, piiPaths, evidence.isDenied(), fields);
  }

  /**
   * The fields of a struct, the items of an array, and the key and value of a map, each named as
   * catalogs name it.
   */
  private static List<Field> nested(Element element) {
    List<Field> fields = new ArrayList<>();
    for (Field field : children(element.get("properties"))) {
      Field name = field.get("physicalName").or(field.get("name"));
      fields.add(
          name.isText() ? field.as(requireNonNullElse(name.text(), ""), field.line()) : field);
    }
    Field items = element.get("items");
    (items.isList() ? items.items() : List.of(items))
        .forEach(item -> fields.add(item.as("element", item.line())));
    fields.add(element.get("map").get("key"));
    fields.add(element.get("map").get("value"));
    fields.removeIf(field -> !field.isMap());
    return fields;
  }

  /** The standard has a list; those used to JSON Schema write a map by name. */
  private static List<Field> children(Field properties) {
    boolean byName = properties.isMap() && properties.entries().stream().allMatch(Field::isMap);
    return byName ? properties.entries() : properties.items();
  }

  /** A type is only ever compared, so one that is not plain text is simply not known. */
  private static @Nullable String typeName(Field field) {
    return field.isText() ? field.text() : null;
  }

  private static @Nullable Stated reviewState(Field field) {
    String typed = field.text();
    if (typed == null) {
      return null;
    }
    String state = typed.toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
    if (!Column.REVIEW_STATES.contains(state)) {
      field.error(
          "unknown review state " + quote(typed), Suggestions.fix(typed, Column.REVIEW_STATES));
    }
    return new Stated(state, field.line());
  }
}
