package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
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
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, without writing, whether a push to these objects would work.
 *
 * @param queries null without a warehouse
 */
record DatabricksDoctor(
    UnityRest rest,
    LineageReader edges,
    @Nullable Queries queries,
    Set<Aspect> aspects,
    List<ObjectId> ids) {
  private static final int MOST_OBJECTS_ASKED = 50;

  void run(Map<ObjectId, String> principals, Consumer<Check> checks) {
    Privileges privileges = Privileges.ofCaller(rest);
    checks.accept(Check.ok("identity", "signed in as " + privileges.principal()));
    Check warehouse = Check.attempt("warehouse", this::warehouse);
    checks.accept(warehouse);
    Check catalogs =
        Check.attempt("catalogs", () -> VisibilityCheck.of(rest, ids, privileges::grantsToUse));
    checks.accept(catalogs);
    checks.accept(Check.attempt("privileges", () -> privileges.on(ids, this::needed)));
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

  private List<ObjectId> tables() {
    return ids.stream().filter(id -> id.kind() == ObjectKind.TABLE).toList();
  }

  private List<String> needed(ObjectKind kind) {
    List<String> needed = new ArrayList<>(
        switch (kind) {
          case TABLE -> List.of("SELECT");
          case VOLUME -> List.of("READ_VOLUME");
          case MODEL -> List.of("EXECUTE");
          default -> List.<String>of();
        });
    boolean comments = aspects.contains(Aspect.COMMENTS);
    if (kind == ObjectKind.TABLE
        && ((comments && queries != null) || aspects.contains(Aspect.LINEAGE))) {
      needed.add("MODIFY");
    }
    if (aspects.contains(Aspect.TAGS) && DatabricksDialect.NO_POLICIES.takesTags(kind)) {
      needed.add("APPLY_TAG");
    }
    if (kind != ObjectKind.TABLE && comments) {
      needed.add(Privileges.MANAGE);
    }
    return needed;
  }

  private Check warehouse() {
    if (queries == null) {
      // Only tables take their comments through SQL.
      return aspects.contains(Aspect.COMMENTS) && (ids.isEmpty() || !tables().isEmpty())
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
    Set<ObjectId> described = Set.copyOf(tables());
    Set<String> others = new TreeSet<>();
    for (ObjectId schema : VisibilityCheck.schemasOf(described)) {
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
    Map<ObjectId, List<ObjectId>> byParent = ids.stream()
        .filter(id -> DatabricksDialect.NO_POLICIES.takesTags(id.kind()))
        .collect(Collectors.groupingBy(ObjectId::parent, TreeMap::new, Collectors.toList()));
    Optional<ObjectId> sample = byParent.values().stream()
        .flatMap(siblings -> siblings.stream().limit(3))
        .filter(id -> rest.api().get(UnityRest.pathOf(id)).succeeded())
        .findFirst();
    if (sample.isEmpty()) {
      return Check.note("tags", "no described object was found to try");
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
