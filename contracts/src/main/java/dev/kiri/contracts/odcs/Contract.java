package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One ODCS document, and the assets of its {@code schema}. */
final class Contract {
  private static final List<String> STATUSES_WITH_EFFECT = List.of("draft", "proposed", "retired");

  private final Classifier classifier;
  private final Spelling spelling;
  private final Problems problems;
  private final Element root;
  private final List<Field> objects;
  private final AssetHeader.Status status;
  private final List<Placement.Server> servers;
  private final InheritedValues defaults;
  private final PiiEvidence pii;
  private final List<LineageRef> lineage;
  private boolean expires;

  private final NameVariables names;

  Contract(
      Field document,
      Classifier classifier,
      Spelling spelling,
      Map<String, String> environment,
      Problems problems) {
    this.names = new NameVariables(document, environment);
    this.classifier = classifier;
    this.spelling = spelling;
    this.problems = problems;
    root = new Element(document, Level.CONTRACT, spelling);
    objects = root.get("schema").items();
    status = status(root.get("status"));
    servers = PlacementReader.servers(root.get("servers"), spelling);
    defaults = InheritedValues.fromDomain(root.get("domain"), classifier.governance())
        .withOwner(Owners.ofTeam(root.get("team"), spelling, () -> expires = true))
        .under(root, classifier, problems);
    pii = new PiiEvidence(classifier.marks(), problems)
        .add(root)
        .add(new Element(root.get("description"), Level.DESCRIPTION, spelling));
    lineage = root.lineage(null);
  }

  List<Asset> assets() {
    warnOfOtherFormat(root, "schema", List.of("models", "dataset", "tables"));
    Field translations = root.get(KnownProperty.DESCRIPTIONS);
    if (translations.isPresent() && !(objects.size() == 1 && lacksDescription(objects.get(0)))) {
      translations.warning(
          quote(translations.name())
              + " on a contract has an effect only on an only table without a description",
          "move it to the table");
    }
    long handedDown = root.tags().size() + lineage.size() + (long) pii.categoryCount();
    if (handedDown * objects.size() > Documents.MAX_NODES) {
      root.map()
          .error(
              "the contract holds more than 1 million nodes once its tables inherit from it",
              "split it, or move its tags to the tables they concern");
      return List.of();
    }
    return objects.stream().map(this::asset).filter(Objects::nonNull).toList();
  }

  private @Nullable Asset asset(Field object) {
    Element table = new Element(object, Level.TABLE, spelling);
    warnOfOtherFormat(table, "properties", List.of("columns", "fields"));
    InheritedValues stated = defaults.under(table, classifier, problems);
    AssetHeader header = header(table, stated);
    ColumnReader columnReader = new ColumnReader(classifier, spelling, names, problems);
    List<Column> columns =
        columnReader.read(table, header == null ? "" : header.name(), stated.classification());
    if (header == null) {
      return null;
    }

    Stated classification = stated.classification();
    PiiEvidence evidence = new PiiEvidence(classifier.marks(), problems).add(table);
    boolean piiDenied = evidence.isDenied() || (!evidence.isAffirmed() && pii.isDenied());
    evidence.addAll(pii);
    for (Column column : columns) {
      classification = classifier.higher(classification, column.classification());
      evidence.add(column.pii());
    }
    Pii tablePii = evidence.verdict();
    Stated id = root.get("id").stated();
    Stated version = root.get("version").stated();
    Layer layer = stated.layer();
    DerivedValues derived = new DerivedValues(classification, tablePii)
        .put(BuiltInTag.OWNER, stated.owner())
        .put(BuiltInTag.LAYER, layer == null ? null : new Stated(layer.label(), object.line()))
        .put(BuiltInTag.DOMAIN, root.get("domain").stated())
        .put(BuiltInTag.CONTRACT, id)
        .put(BuiltInTag.CONTRACT_VERSION, version);
    List<Tag> tags = Tags.over(
        Tags.consistentWith(tablePii, table.tags(), classifier.marks()),
        Tags.consistentWith(tablePii, root.tags(), classifier.marks()));
    boolean columnless = header.livesInCatalog() && header.kind().isColumnless();
    if (columnless && !columns.isEmpty()) {
      table
          .get("properties")
          .warning(
              "a %s has no columns, so these count only towards its class and PII"
                  .formatted(header.kind().label()),
              "if it is a table, set 'physicalType' to table or view");
    }
    return new Asset(
        header,
        id,
        version,
        description(table),
        classification,
        tablePii,
        stated.owner(),
        stated.principalIn(root.get("domain").text(), classifier.governance(), problems),
        derived.reconcile(tags, classifier.governance(), problems),
        columnless ? List.of() : columns,
        // A contract's lineage is that of its tables, and not of the schema that it describes
        // beside them.
        columnless
            ? table.lineage(null)
            : Stream.of(lineage, table.lineage(null), columnReader.lineage())
                .flatMap(List::stream)
                .toList(),
        piiDenied);
  }

  private @Nullable AssetHeader header(Element table, InheritedValues stated) {
    Field physical = table.get("physicalName");
    String physicalName = names.expand(physical);
    String logicalName = names.expand(table.get("name"));
    String name = physicalName != null ? physicalName : logicalName;
    if (name == null) {
      table.map().error("an object under 'schema' has no name", "write '- name: <table>'");
      return null;
    }
    AssetHeader.Kind kind = PlacementReader.kind(table.get("physicalType").text(), name);
    Placement.Place qualifier = null;
    if (physicalName != null && kind != AssetHeader.Kind.OTHER) {
      List<String> parts = PlacementReader.parts(physicalName);
      List<String> form = PlacementReader.partsOf(kind);
      if (!parts.isEmpty() && parts.size() <= form.size()) {
        name = parts.get(parts.size() - 1);
        qualifier = PlacementReader.qualifier(parts, form, physical.line());
      } else if (stated.layer() != Layer.SOURCE) {
        physical.error(
            quote(physicalName) + " is not the name of a " + form.get(form.size() - 1),
            kind.isColumnless()
                ? "write <%s>, or only its end".formatted(String.join(">.<", form))
                : "write [[<catalog>.]<schema>.]<table>, or set 'physicalType' to topic or file");
      }
    }
    Placement.Place own = kind == AssetHeader.Kind.SCHEMA ? PlacementReader.stated(table) : null;
    return new AssetHeader(
        table.map().at(),
        own == null ? name : requireNonNull(own.schema()),
        requireNonNullElse(logicalName, name),
        kind,
        stated.layer(),
        root.get("domain").text(),
        status,
        new Placement(stated.place(), servers, qualifier));
  }

  private @Nullable Description description(Element table) {
    Field translations = table.get(KnownProperty.DESCRIPTIONS);
    if (objects.size() > 1 || !lacksDescription(table.map())) {
      return Descriptions.read(Descriptions.text(table), translations);
    }
    Field general = root.get("description");
    return Descriptions.read(
        general.isMap() ? general.get("purpose") : general,
        translations.or(root.get(KnownProperty.DESCRIPTIONS)));
  }

  private static boolean lacksDescription(Field object) {
    return !object.get("description").isPresent();
  }

  private static AssetHeader.Status status(Field field) {
    String typed = requireNonNullElse(field.text(), "");
    return switch (typed.toLowerCase(Locale.ROOT)) {
      case "draft", "proposed" -> AssetHeader.Status.PLANNED;
      case "retired" -> AssetHeader.Status.RETIRED;
      default -> {
        Suggestions.closest(typed, STATUSES_WITH_EFFECT)
            .ifPresent(meant -> field.warning(
                "unknown status " + quote(typed) + " counts as active",
                "did you mean '" + meant + "'?"));
        yield AssetHeader.Status.ACTIVE;
      }
    };
  }

  /** Other formats have other words for these lists, which would go unread without a sign. */
  private static void warnOfOtherFormat(Element element, String key, List<String> otherWords) {
    for (String word : otherWords) {
      Field field = element.get(word);
      if ((field.isList() || field.isMap()) && !element.get(key).isPresent()) {
        field.warning(
            quote(word) + " is no ODCS 3 field and is ignored", "did you mean '" + key + "'?");
      }
    }
  }

  /** Whether an owner is yet to join or leave, or a name holds a variable. */
  boolean expires() {
    return expires || names.wereUsed();
  }
}
