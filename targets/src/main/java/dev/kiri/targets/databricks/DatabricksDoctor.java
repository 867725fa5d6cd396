package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Check;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.rest.UnityRest;
import dev.kiri.targets.rest.VisibilityCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, without writing, whether a push to these tables would work.
 *
 * @param queries null without a warehouse
 */
record DatabricksDoctor(
    UnityRest rest,
    LineageReader edges,
    @Nullable Queries queries,
    Set<Aspect> aspects,
    List<ObjectId> tables) {
  private static final int MOST_OBJECTS_ASKED = 50;

  void run(Map<ObjectId, String> principals, Consumer<Check> checks) {
    Privileges privileges = Privileges.ofCaller(rest);
    checks.accept(Check.ok("identity", "signed in as " + privileges.principal()));
    Check warehouse = Check.attempt("warehouse", this::warehouse);
    checks.accept(warehouse);
    Check catalogs =
        Check.attempt("catalogs", () -> VisibilityCheck.of(rest, tables, privileges::grantsToUse));
    checks.accept(catalogs);
    checks.accept(Check.attempt("privileges", () -> privileges.onTables(tables, needed())));
    if (aspects.contains(Aspect.COMMENTS) && catalogs.status() == Check.Status.OK) {
      checks.accept(Check.attempt("views", () -> views(privileges)));
    }
    if (aspects.contains(Aspect.OWNER) && !principals.isEmpty()) {
      checks.accept(Check.attempt("owners", () -> privileges.toHandOver(principals)));
    }
    checks.accept(Check.attempt("tags", () -> tags(warehouse.status() == Check.Status.OK)));
    if (aspects.contains(Aspect.TAGS)) {
      checks.accept(Check.attempt("tag policies", this::policies));
    }
    if (aspects.contains(Aspect.LINEAGE)) {
      checks.accept(Check.attempt("lineage", () -> lineage(privileges)));
    }
  }

  private List<String> needed() {
    List<String> needed = new ArrayList<>(List.of("SELECT"));
    if ((aspects.contains(Aspect.COMMENTS) && queries != null)
        || aspects.contains(Aspect.LINEAGE)) {
      needed.add("MODIFY");
    }
    if (aspects.contains(Aspect.TAGS)) {
      needed.add("APPLY_TAG");
    }
    return needed;
  }

  private Check warehouse() {
    if (queries == null) {
      return aspects.contains(Aspect.COMMENTS)
          ? Check.of(
              "warehouse",
              Check.Status.LACKING,
              "none is set, so comments are blocked; set 'warehouse_id', or leave comments out of 'manage'")
          : Check.note("warehouse", "none is set, so tags take a request for each column");
    }
    String id = queries.warehouse().id();
    ApiResponse answer = rest.api().get("/api/2.0/sql/warehouses/" + Urls.encode(id));
    if (answer.status() == 403) {
      return Check.of(
          "warehouse",
          Check.Status.LACKING,
          "give the principal CAN USE on warehouse %s, under its Permissions".formatted(id));
    }
    return Check.ok(
        "warehouse",
        "%s is %s".formatted(id, Names.fold(answer.orThrow().path("state").asText("there"))));
  }

  /** Only a note, since a contract need not describe its view, and a group may hold another. */
  private Check views(Privileges privileges) {
    Set<ObjectId> described = Set.copyOf(tables);
    Set<String> others = new TreeSet<>();
    for (ObjectId schema : VisibilityCheck.schemasOf(tables)) {
      rest.forEachTable(schema, view -> {
        if (described.contains(view.name())
            && TableType.of(view.state().storage()).takesCommentsFromItsOwnerOnly()
            && !privileges.owns(view.owner())) {
          others.add("%s (%s)".formatted(view.name(), view.owner()));
        }
      });
    }
    return others.isEmpty() || privileges.isMetastoreAdmin()
        ? Check.ok("views", "no described view is someone else's")
        : Check.note(
            "views",
            "only its owner can comment on a view, and others own %s, such as %s; hand them to a group that %s is a member of"
                .formatted(others.size(), others.iterator().next(), privileges.principal()));
  }

  private Check tags(boolean warehouseWorks) {
    Optional<ObjectId> sample = VisibilityCheck.schemasOf(tables).stream()
        .flatMap(schema ->
            tables.stream().filter(table -> table.parent().equals(schema)).limit(3))
        .filter(table -> rest.api().get(UnityRest.pathOf(table)).succeeded())
        .findFirst();
    if (sample.isEmpty()) {
      return Check.note("tags", "no described table was found to try");
    }
    new TagsApi(rest.api()).read(sample.get(), null);
    if (queries == null || !warehouseWorks) {
      return Check.ok("tags", "readable through the tags API");
    }
    queries.forEachRow(
        "SELECT tag_name FROM %s.information_schema.table_tags LIMIT 1"
            .formatted(Sql.identifier(sample.get().catalog())),
        row -> {});
    return Check.ok("tags", "readable through the tags API and information_schema");
  }

  private Check policies() {
    List<String> refusals = new ArrayList<>();
    int governed = DatabricksDialect.read(rest.api(), refusals::add).governed().size();
    return refusals.isEmpty()
        ? Check.ok(
            "tag policies",
            governed == 0
                ? "none"
                : governed + " readable; writing a governed key also needs ASSIGN on its policy")
        : Check.note(
            "tag policies",
            "not readable, so plans are not checked against them: " + refusals.get(0));
  }

  private Check lineage(Privileges privileges) {
    ApiResponse listing = rest.api().get(ExternalObject.PATH + "?page_size=1");
    if (listing.status() != 403) {
      listing.orThrow();
    }
    List<String> lacking = privileges.isMetastoreAdmin()
        ? List.of()
        : privileges.lacking(
            "metastore", privileges.metastore().id(), List.of(Privileges.CREATE_EXTERNAL_METADATA));
    if (listing.succeeded() && lacking.isEmpty()) {
      return objects(privileges);
    }
    return Check.lacking(
        "lineage",
        (listing.succeeded()
                ? "readable, but not writable"
                : "not readable (" + listing.description() + ")")
            + "; ask an administrator, " + LineageReader.WAY_OUT,
        lacking.isEmpty() ? List.of() : List.of(privileges.grant(lacking, "METASTORE")));
  }

  /** An external metadata object belongs to whoever pushed first. */
  private Check objects(Privileges privileges) {
    List<ExternalObject> others = edges.objects().stream()
        .filter(object -> privileges.isStrangerTo(edges.ownerOf(object)))
        .toList();
    Set<String> owners = new TreeSet<>();
    List<String> grants = new ArrayList<>();
    for (ExternalObject object : others.subList(0, Math.min(others.size(), MOST_OBJECTS_ASKED))) {
      List<String> lacking = privileges.lacking(
          ExternalObject.SECURABLE, object.name(), List.of("MODIFY", Privileges.MANAGE));
      if (!lacking.isEmpty()) {
        owners.add(edges.ownerOf(object));
        grants.add(privileges.grant(lacking, object.inSql()));
      }
    }
    String unasked = others.size() > MOST_OBJECTS_ASKED
        ? " (checked %s of the %s objects that others own)"
            .formatted(MOST_OBJECTS_ASKED, others.size())
        : "";
    return grants.isEmpty()
        ? Check.ok("lineage", "readable and writable" + unasked)
        : Check.lacking(
            "lineage",
            "some of the project's external metadata objects belong to %s; changing one needs MODIFY, and deleting it MANAGE%s"
                .formatted(String.join(", ", owners), unasked),
            grants);
  }
}
