package dev.kiri.targets.databricks;

import static dev.kiri.targets.databricks.ProbeRequests.WAREHOUSE;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.probe.Experiment;
import dev.kiri.targets.probe.ScratchTable;
import dev.kiri.targets.probe.Verdict;
import dev.kiri.targets.rest.UnityRest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Open questions that a read answers. Replies stay raw JSON here, since their shape is in doubt.
 */
record ReadExperiments(ScratchTable table, ProbeRequests requests) {
  private static final String ABSENT = "kiri_probe_absent";

  private static final List<String> TABLE_FIELDS =
      List.of("table_type", "owner", "comment", "columns", "properties", "storage_location");

  List<Experiment> all() {
    boolean sql = requests.hasWarehouse();
    Optional<String> dotted = table.found().columnTypes().keySet().stream()
        .filter(column -> column.contains("."))
        .findFirst();
    return List.of(
        Experiment.required(
                "information_schema table and column tags",
                () -> readable(Verdict.Outcome.OK, "table_tags", "column_tags"))
            .needs(sql, WAREHOUSE),
        Experiment.question(
                "information_schema schema and catalog tags",
                () -> readable(Verdict.Outcome.NOTE, "schema_tags", "catalog_tags"))
            .needs(sql, WAREHOUSE),
        Experiment.question("information_schema in a foreign catalog", this::foreignCatalog)
            .needs(sql, WAREHOUSE),
        Experiment.question("tags API on a column with a dot", () -> {
              new TagsApi(requests.api()).read(table.name(), dotted.orElseThrow());
              return Verdict.note("readable");
            })
            .needs(dotted.isPresent(), "a column with a dot in its name"),
        Experiment.question("comment on a nested field", this::nestedComment),
        Experiment.question("BEGIN ... END script", () -> requests.execute("BEGIN SELECT 1; END"))
            .needs(sql, WAREHOUSE),
        Experiment.question(
            "missing schema",
            () -> status("/schemas/" + Urls.encode(table.name().catalog() + "." + ABSENT))),
        Experiment.question("missing catalog", () -> status("/catalogs/" + ABSENT)),
        Experiment.question(
            "reading grants",
            () -> status("/permissions/table/" + Urls.encode(table.name().toString()))),
        Experiment.question(
            "pipelines' own tables in a listing",
            () -> firstListed(listed -> Pipelines.isInternal(listed.path("name").asText()))
                .map(listed -> Verdict.note("listed"))
                .orElse(Verdict.note("none is listed in this schema"))),
        Experiment.question(
            "fields of a browse-only table",
            () -> firstListed(listed -> listed.path("browse_only").asBoolean())
                .map(listed -> Verdict.note(TABLE_FIELDS.stream()
                    .map(field -> field + (listed.has(field) ? ": yes" : ": no"))
                    .collect(joining("; "))))
                .orElse(Verdict.skipped("needs one in the same schema"))),
        Experiment.question("null direct_access in lineage", this::nullDirectAccess)
            .needs(sql, WAREHOUSE));
  }

  private Verdict readable(Verdict.Outcome outcome, String... views) {
    Stream.of(views)
        .forEach(view ->
            requests.countRows("SELECT tag_name, tag_value FROM %s.information_schema.%s LIMIT 1"
                .formatted(Sql.identifier(table.name().catalog()), view)));
    return new Verdict(outcome, "readable");
  }

  private Verdict foreignCatalog() {
    Map<String, String> types = new HashMap<>();
    UnityRest rest = new UnityRest(requests.api());
    rest.forEach(
        ObjectId.ROOT,
        ObjectKind.CATALOG,
        catalog -> types.put(catalog.id().name(), catalog.storage().type()));
    return "FOREIGN_CATALOG".equals(types.get(table.name().catalog()))
        ? readable(Verdict.Outcome.NOTE, "table_tags", "column_tags")
        : Verdict.skipped("needs a table in a foreign catalog");
  }

  /**
   * Whether a table's reply shows the comment of a struct's field, and COMMENT ON COLUMN takes such
   * a field. It writes only the comment that the field has: one that the reply hid would be lost.
   */
  private Verdict nestedComment() {
    List<Structure.Member> structs = table.found().structure().columns().stream()
        .filter(column ->
            Names.fold(column.type()).startsWith("struct") && !column.members().isEmpty())
        .toList();
    for (Structure.Member column : structs) {
      for (Structure.Member field : column.members()) {
        if (!field.comment().isEmpty()) {
          return rewrite(Sql.name(column.name(), field.name()), field.comment());
        }
      }
    }
    return structs.isEmpty()
        ? Verdict.skipped("needs a struct column with a comment on a field")
        : Verdict.note("type_json shows none");
  }

  private Verdict rewrite(String field, String comment) {
    String literal = Sql.literal(comment);
    // A comment that needs escapes might not come back as it was.
    if (!requests.hasWarehouse() || !Sql.canName(field) || !literal.equals("'" + comment + "'")) {
      return Verdict.note("type_json shows it");
    }
    requests.execute(
        "COMMENT ON COLUMN %s.%s IS %s".formatted(Sql.name(table.name()), field, literal));
    return Verdict.note("type_json shows it, and COMMENT ON COLUMN takes it");
  }

  private Verdict status(String path) {
    return Verdict.note(requests.statusOf(requests.api().get(UnityRest.BASE + path)));
  }

  private Optional<JsonNode> firstListed(Predicate<JsonNode> wanted) {
    String path =
        new UnityRest(requests.api(), true).listing(table.name().parent(), ObjectKind.TABLE);
    List<JsonNode> found = new ArrayList<>();
    Pages.forEach(requests.api(), path, "tables", listed -> {
      if (found.isEmpty() && wanted.test(listed)) {
        found.add(listed);
      }
    });
    return found.stream().findFirst();
  }

  private Verdict nullDirectAccess() {
    return Verdict.note(
        requests.countRows(
                    "SELECT direct_access FROM system.access.table_lineage WHERE direct_access IS NULL LIMIT 1")
                == 0
            ? "no row has it"
            : "some rows have it");
  }
}
