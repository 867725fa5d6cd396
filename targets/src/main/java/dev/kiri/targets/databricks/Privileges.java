package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.Check;
import dev.kiri.planner.Key;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import dev.kiri.targets.rest.VisibilityCheck;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the signed-in principal may do, and the statements that grant the rest. */
record Privileges(UnityRest rest, Caller caller, MetastoreInfo metastore) {
  /**
   * Past this many tables in a schema that the schema's grants do not cover, the rest are not asked
   * about one by one.
   */
  private static final int MOST_TABLES_ASKED = 50;

  static final String CREATE_EXTERNAL_METADATA = "CREATE_EXTERNAL_METADATA";

  /** Of the privileges that a push needs, the one that ALL PRIVILEGES leaves out. */
  static final String MANAGE = "MANAGE";

  static Privileges ofCaller(UnityRest rest) {
    return new Privileges(rest, Caller.read(rest.api()), MetastoreInfo.read(rest.api()));
  }

  String principal() {
    return caller.name();
  }

  boolean owns(String owner) {
    return caller.actsAs(owner);
  }

  /** Whether it is certain that the principal cannot act as this owner. */
  boolean isStrangerTo(String owner) {
    return !owner.isEmpty() && !caller.mayActAs(owner) && !isMetastoreAdmin();
  }

  /** Effective permissions list grants only, and so do not show this. */
  boolean isMetastoreAdmin() {
    return owns(metastore.owner());
  }

  /** For the catalog and the schema that are the object or hold it. */
  List<String> grantsToUse(ObjectId object) {
    List<String> grants = new ArrayList<>();
    for (ObjectId id : object.andOutwards().stream()
        .filter(id -> id.kind().isContainer() && !id.equals(ObjectId.ROOT))
        .sorted()
        .toList()) {
      List<String> use = List.of("USE_" + id.kind().name());
      if (!lacking(id, use).isEmpty() && !isOwn(rest.api().get(UnityRest.pathOf(id)))) {
        grants.add(grant(use, id));
      }
    }
    return grants;
  }

  /** Grants for tables go on their schemas, and any other on the object itself. */
  Check on(List<ObjectId> ids, Function<ObjectKind, List<String>> needs) {
    List<ObjectId> tables = ids.stream().filter(Privileges::isTable).toList();
    List<String> needed = needs.apply(ObjectKind.TABLE);
    Set<String> grants = new LinkedHashSet<>();
    for (ObjectId schema : VisibilityCheck.schemasOf(tables)) {
      grants.addAll(grantsToUse(schema));
      Set<String> lacking = lackingIn(schema, tables, needed);
      if (!lacking.isEmpty()) {
        grants.add(grant(needed.stream().filter(lacking::contains).toList(), schema));
      }
    }
    for (ObjectId id : ids.stream().filter(id -> !isTable(id)).toList()) {
      grants.addAll(grantsToUse(id));
      grantOn(id, needs.apply(id.kind())).ifPresent(grants::add);
    }
    if (!grants.isEmpty()) {
      boolean manages = grants.stream().anyMatch(grant -> grant.contains(MANAGE + " ON "));
      return Check.lacking(
          "privileges",
          "some are not granted to " + principal()
              + (manages
                  ? "; the comment of a catalog, schema, volume or model needs ownership or MANAGE"
                  : ""),
          List.copyOf(grants));
    }
    return Check.ok(
        "privileges",
        ids.isEmpty()
            ? "no described table needs any"
            : ids.size() > tables.size()
                ? "all that the described objects need"
                : String.join(", ", needed).replace('_', ' ') + " on the described tables");
  }

  /** Only an object that its principal does not own yet needs handing over. */
  Check toHandOver(Map<ObjectId, String> principals) {
    List<String> grants = new ArrayList<>();
    for (ObjectId schema : VisibilityCheck.schemasOf(principals.keySet())) {
      List<ObjectId> toMove = principals.keySet().stream()
          .filter(table -> isTable(table) && table.parent().equals(schema))
          .sorted()
          .limit(MOST_TABLES_ASKED)
          .filter(table -> isToMove(table, principals.get(table)))
          .toList();
      if (!isMetastoreAdmin() && !lackingIn(schema, toMove, List.of(MANAGE)).isEmpty()) {
        grants.add(grant(List.of(MANAGE), schema));
      }
    }
    principals.keySet().stream()
        .sorted()
        .filter(id -> !isTable(id) && isToMove(id, principals.get(id)))
        .forEach(id -> grantOn(id, List.of(MANAGE)).ifPresent(grants::add));
    return grants.isEmpty()
        ? Check.ok("owners", "objects can be handed to their principals")
        : Check.lacking(
            "owners", "handing an object to its principal needs ownership or MANAGE", grants);
  }

  /** Those of the privileges that the principal holds neither directly nor by inheritance. */
  List<String> lacking(String type, String name, List<String> privileges) {
    Set<String> granted = granted(type, name).orElse(Set.of());
    return privileges.stream().filter(privilege -> !covers(granted, privilege)).toList();
  }

  private List<String> lacking(ObjectId id, List<String> privileges) {
    return lacking(typeOf(id), id.toString(), privileges);
  }

  /** For grants, a model is a function. */
  private static String typeOf(ObjectId id) {
    return id.kind() == ObjectKind.MODEL ? "function" : id.kind().label();
  }

  private static boolean isTable(ObjectId id) {
    return id.kind() == ObjectKind.TABLE;
  }

  static boolean covers(Set<String> granted, String privilege) {
    return granted.contains(privilege)
        || (!privilege.equals(MANAGE) && granted.contains("ALL_PRIVILEGES"));
  }

  /** Empty if the server does not say. */
  Optional<Set<String>> granted(String type, String name) {
    String path = Urls.withQuery(
        "%s/effective-permissions/%s/%s?max_results=0"
            .formatted(UnityRest.BASE, type, Urls.encode(name)),
        "principal",
        principal());
    ApiResponse answer = rest.api().get(path);
    if (answer.status() == 403 || answer.saysAbsent()) {
      return Optional.empty();
    }
    Set<String> held = new HashSet<>();
    Pages.follow(
        rest.api(),
        path,
        Optional.of(answer.orThrow()),
        "privilege_assignments",
        assignment -> new ReplyFields("a grant", assignment)
            .objects("privileges")
            .forEach(privilege -> held.add(privilege.textOrEmpty("privilege"))));
    return Optional.of(held);
  }

  String grant(List<String> privileges, String securable) {
    return "GRANT %s ON %s TO %s;"
        .formatted(
            String.join(", ", privileges).replace('_', ' '),
            securable,
            Sql.identifier(principal()));
  }

  private String grant(List<String> privileges, ObjectId id) {
    return grant(privileges, typeOf(id).toUpperCase(Locale.ROOT) + " " + Sql.name(id));
  }

  private Optional<String> grantOn(ObjectId id, List<String> needed) {
    List<String> lacking = lacking(id, needed).stream()
        .filter(privilege -> !(privilege.equals(MANAGE) && isMetastoreAdmin()))
        .toList();
    return lacking.isEmpty() || isAbsentOrOwn(id)
        ? Optional.empty()
        : Optional.of(grant(lacking, id));
  }

  private boolean isAbsentOrOwn(ObjectId id) {
    ApiResponse answer = rest.api().get(UnityRest.pathOf(id));
    return answer.saysAbsent() || isOwn(answer);
  }

  private Set<String> lackingIn(ObjectId schema, List<ObjectId> tables, List<String> needed) {
    List<String> notInherited = lacking(schema, needed);
    Set<String> lacking = new HashSet<>();
    tables.stream()
        .filter(table -> !notInherited.isEmpty() && table.parent().equals(schema))
        .limit(MOST_TABLES_ASKED)
        .filter(table -> !isAbsentOrOwn(table))
        .forEach(table -> lacking.addAll(lacking(table, notInherited)));
    return lacking;
  }

  private boolean isToMove(ObjectId id, @Nullable String principal) {
    ApiResponse answer = rest.api().get(UnityRest.pathOf(id));
    return !answer.succeeded()
        || (!Key.OWNER.same(ownerOf(answer), principal)
            && !(isTable(id) && Pipelines.owning(TableInfo.parse(answer.body())).isPresent()));
  }

  private boolean isOwn(ApiResponse object) {
    return owns(ownerOf(object));
  }

  private static String ownerOf(ApiResponse object) {
    return new ReplyFields("an object", object.body()).textOrEmpty("owner");
  }
}
