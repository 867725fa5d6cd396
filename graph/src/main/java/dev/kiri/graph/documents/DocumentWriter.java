package dev.kiri.graph.documents;

import static dev.kiri.graph.documents.MarkdownBuilder.code;
import static dev.kiri.graph.documents.MarkdownBuilder.codes;
import static dev.kiri.graph.documents.MarkdownBuilder.link;
import static dev.kiri.graph.documents.MarkdownBuilder.text;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.text.Markdown;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.RegisteredModel;
import dev.kiri.graph.export.Provenance;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Words each catalog, schema, table and model. No document holds the time of a pull. */
final class DocumentWriter {
  private final Estate estate;
  private final Map<String, ObjectId> tables = new LinkedHashMap<>();
  private final Map<ObjectId, List<String>> contents = new HashMap<>();
  private final Map<String, List<Flow>> flowsInto;
  private final Map<String, List<Flow>> flowsOutOf;

  DocumentWriter(Estate estate) {
    this.estate = estate;
    flowsInto =
        estate.flows().stream().collect(Collectors.groupingBy(flow -> flow.to().dataset()));
    flowsOutOf = estate.flows().stream()
        .collect(Collectors.groupingBy(flow -> flow.from().dataset()));
    for (Observed.Container schema : estate.schemas()) {
      enter(
          ObjectId.ofCatalog(schema.place().catalog()),
          "Schema " + link("schema", schema.place()),
          schema.comment());
    }
    for (Dataset dataset : estate.datasets()) {
      if (dataset.table() != null && (dataset.contract() != null || dataset.live() != null)) {
        ObjectId place = dataset.table();
        tables.put(dataset.id(), place);
        enter(place.parent(), "Table " + link("table", place), dataset.description());
      }
    }
    for (RegisteredModel registered : estate.models()) {
      Observed.Model model = registered.model();
      enter(model.place().parent(), "Model " + link("model", model.place()), model.comment());
    }
  }

  void forEach(Consumer<Document> action) {
    estate.catalogs().forEach(catalog -> action.accept(container("Catalog", catalog)));
    estate.schemas().forEach(schema -> action.accept(container("Schema", schema)));
    for (Dataset dataset : estate.datasets()) {
      ObjectId place = tables.get(dataset.id());
      if (place != null) {
        action.accept(table(dataset, place));
      }
    }
    estate.models().forEach(model -> action.accept(model(model)));
  }

  private void enter(ObjectId parent, String entry, String description) {
    contents
        .computeIfAbsent(parent, place -> new ArrayList<>())
        .add(entry
            + description.lines().findFirst().map(line -> ": " + text(line)).orElse(""));
  }

  private Document container(String kind, Observed.Container container) {
    ObjectId place = container.place();
    MarkdownBuilder markdown = new MarkdownBuilder(kind, place)
        .fact("Description", text(container.comment()))
        .fact(
            "Catalog",
            place.schema().isEmpty() ? "" : link("catalog", ObjectId.ofCatalog(place.catalog())))
        .fact("Owner", code(container.owner()))
        .fact(
            "Tags",
            estate.containerTags().getOrDefault(place, List.of()).stream()
                .map(tag -> MarkdownBuilder.tag(tag.key(), tag.value()))
                .collect(joining(", ")))
        .list("Contents", contents.getOrDefault(place, List.of()).stream());
    return new Document(
        Document.fileName(Names.fold(kind), place),
        Provenance.of(container, estate),
        markdown.toString());
  }

  private Document table(Dataset dataset, ObjectId place) {
    MarkdownBuilder markdown = new MarkdownBuilder("Table", place)
        .fact("Description", text(dataset.description()))
        .fact("Schema", link("schema", place.parent()))
        .fact("Layer", code(dataset.layer()))
        .fact("Domain", code(dataset.domain()))
        .fact("Owners", codes(dataset.owners()))
        .fact("Classification", code(dataset.classification()))
        .fact("Personal data (PII)", dataset.pii() ? "yes" : "not marked")
        .fact(
            "Contract",
            dataset.contract() == null
                ? "none"
                : code(dataset.contract().header().at().file()))
        .fact("Primary key", codes(dataset.primaryKey()))
        .fact("Tags", MarkdownBuilder.tags(dataset.tags()));
    if (dataset.canDrift()) {
      markdown.fact("Verified", text(dataset.drift().coverage(null)));
    }
    addLiveFacts(markdown, dataset, place);
    markdown
        .section(
            "Columns",
            Markdown.header(
                "Column", "Type", "Nullable", "Classification", "PII", "Description", "Tags"),
            dataset.attributes().stream().map(DocumentWriter::row))
        .list(
            "Foreign keys",
            dataset.foreignKeys().stream()
                .map(key -> "From %s to %s of %s"
                    .formatted(
                        codes(key.columns()),
                        codes(key.parentColumns()),
                        dataset(key.parentTable()))))
        .list(
            "Upstream",
            flowsInto.getOrDefault(dataset.id(), List.of()).stream().map(this::sentence))
        .list(
            "Downstream",
            flowsOutOf.getOrDefault(dataset.id(), List.of()).stream().map(this::sentence))
        .section(
            "Findings",
            Markdown.header("Kind", "Column", "Field", "Expected", "Actual", "Reason"),
            dataset.findings().stream()
                .map(finding -> Markdown.row(
                    finding.kind().label(),
                    code(finding.column()),
                    code(finding.field()),
                    code(finding.expected()),
                    code(finding.actual()),
                    text(requireNonNullElse(finding.reason(), "")))));
    return new Document(
        Document.fileName("table", place),
        Provenance.of(ObservationKind.TABLES, dataset),
        markdown.toString());
  }

  private void addLiveFacts(MarkdownBuilder markdown, Dataset dataset, ObjectId place) {
    Observed.Table live = dataset.live();
    if (live == null) {
      markdown.fact(
          "In the live catalog", estate.hasRead(ObservationKind.TABLES, place) ? "no" : "not read");
      return;
    }
    markdown
        .fact("Kind", code(live.kind()))
        .fact("Format", code(live.format()))
        .fact("Location", code(live.location()))
        .fact(
            "Partitioned by",
            live.partitions().stream()
                .filter(Observed.Partition::current)
                .map(by -> code(by.column())
                    + (by.transform().equals("identity") ? "" : " (" + text(by.transform()) + ")"))
                .collect(joining(", ")));
    Observed.Usage usage = dataset.usage();
    if (usage != null) {
      markdown.fact(
          "Usage",
          "%s by %s, last at %s"
              .formatted(
                  Printable.count(usage.reads(), "read"),
                  Printable.count(usage.readers(), "reader"),
                  text(usage.lastRead())));
    }
  }

  private static String row(Attribute attribute) {
    return Markdown.row(
        code(attribute.name()),
        code(attribute.type()),
        attribute.live() == null ? "" : attribute.live().nullable() ? "yes" : "no",
        code(attribute.classification()),
        attribute.pii() ? "yes" : "",
        text(attribute.description()),
        MarkdownBuilder.tags(attribute.tags()));
  }

  private String sentence(Flow flow) {
    return "%s flows to %s (%s)".formatted(end(flow.from()), end(flow.to()), flow.evidence());
  }

  private String end(Flow.End end) {
    return end.column() == null ? dataset(end.dataset()) : code(end.toString());
  }

  private String dataset(String id) {
    ObjectId place = tables.get(id);
    return place == null ? code(id) : link("table", place);
  }

  private static Document model(RegisteredModel registered) {
    Observed.Model model = registered.model();
    Observed.ModelTags modelTags = registered.modelTags();
    MarkdownBuilder markdown = new MarkdownBuilder("Model", model.place())
        .fact("Description", text(model.comment()))
        .fact("Schema", link("schema", model.place().parent()))
        .fact("Owner", code(model.owner()))
        .fact("Tags", modelTags == null ? "not read" : MarkdownBuilder.tags(modelTags.tags()))
        .fact(
            "Aliases",
            modelTags == null
                ? "not read"
                : modelTags.aliases().entrySet().stream()
                    .map(alias -> code(alias.getKey()) + " is version " + alias.getValue())
                    .collect(joining(", ")))
        .section(
            "Versions",
            Markdown.header("Version", "Status", "Run", "Source", "Description"),
            model.versions().stream()
                .map(version -> Markdown.row(
                    Long.toString(version.number()),
                    code(version.status()),
                    code(version.runId()),
                    code(version.source()),
                    text(version.comment()))));
    return new Document(
        Document.fileName("model", model.place()),
        Provenance.of(ObservationKind.MODELS, model.place()),
        markdown.toString());
  }
}
