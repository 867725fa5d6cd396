package dev.kiri.sandbox.databricks;

import static com.databricks.sdk.service.catalog.LineageDirection.UPSTREAM;
import static java.util.Objects.requireNonNullElse;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.service.catalog.ColumnRelationship;
import com.databricks.sdk.service.catalog.CreateEntityTagAssignmentRequest;
import com.databricks.sdk.service.catalog.CreateExternalLineageRelationshipRequest;
import com.databricks.sdk.service.catalog.CreateExternalMetadataRequest;
import com.databricks.sdk.service.catalog.CreateRequestExternalLineage;
import com.databricks.sdk.service.catalog.DeleteExternalLineageRelationshipRequest;
import com.databricks.sdk.service.catalog.DeleteRequestExternalLineage;
import com.databricks.sdk.service.catalog.EntityTagAssignment;
import com.databricks.sdk.service.catalog.ExternalLineageExternalMetadata;
import com.databricks.sdk.service.catalog.ExternalLineageInfo;
import com.databricks.sdk.service.catalog.ExternalLineageObject;
import com.databricks.sdk.service.catalog.ExternalLineageRelationshipInfo;
import com.databricks.sdk.service.catalog.ExternalLineageTable;
import com.databricks.sdk.service.catalog.ExternalMetadata;
import com.databricks.sdk.service.catalog.ListExternalLineageRelationshipsRequest;
import com.databricks.sdk.service.catalog.ListExternalMetadataRequest;
import com.databricks.sdk.service.catalog.SystemType;
import com.databricks.sdk.service.catalog.TableInfo;
import com.databricks.sdk.service.catalog.UpdateExternalMetadataRequest;
import com.databricks.sdk.service.catalog.UpdateTableRequest;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Spot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.StreamSupport;

/** A Databricks catalog as the official SDK sees it, so that the SDK reads back what kiri wrote. */
abstract class SdkCatalog implements LiveCatalog {
  final WorkspaceClient sdk;

  SdkCatalog(WorkspaceClient sdk) {
    this.sdk = sdk;
  }

  static <T> List<T> all(Iterable<T> items) {
    return items == null
        ? List.of()
        : StreamSupport.stream(items.spliterator(), false).toList();
  }

  static ExternalLineageObject end(SeedTableName table) {
    return new ExternalLineageObject()
        .setTable(new ExternalLineageTable().setName(table.toString()));
  }

  static ExternalLineageObject end(String object) {
    return new ExternalLineageObject()
        .setExternalMetadata(new ExternalLineageExternalMetadata().setName(object));
  }

  @Override
  public List<String> shape(SeedTableName table) {
    return sdk.tables().get(table.toString()).getColumns().stream()
        .map(column -> Arrays.asList(
                column.getPosition(),
                column.getName(),
                column.getTypeText(),
                column.getNullable(),
                column.getPartitionIndex())
            .toString())
        .toList();
  }

  @Override
  public String comment(Spot spot) {
    TableInfo table = sdk.tables().get(spot.table().toString());
    String comment = spot.column() == null
        ? table.getComment()
        : table.getColumns().stream()
            .filter(column -> column.getName().equals(spot.column()))
            .findFirst()
            .orElseThrow()
            .getComment();
    return requireNonNullElse(comment, "");
  }

  @Override
  public Map<String, String> tagsWithLedger(Spot spot) {
    Map<String, String> tags = new TreeMap<>();
    sdk.entityTagAssignments()
        .list(typeOf(spot), nameOf(spot))
        .forEach(tag -> tags.put(tag.getTagKey(), requireNonNullElse(tag.getTagValue(), "")));
    return tags;
  }

  @Override
  public Map<String, String> tags(Spot spot) {
    Map<String, String> tags = tagsWithLedger(spot);
    tags.remove("kiri_managed");
    return tags;
  }

  @Override
  public void setTag(Spot spot, String key, String value) {
    if (tags(spot).containsKey(key)) {
      removeTag(spot, key);
    }
    sdk.entityTagAssignments()
        .create(new CreateEntityTagAssignmentRequest()
            .setTagAssignment(new EntityTagAssignment()
                .setEntityType(typeOf(spot))
                .setEntityName(nameOf(spot))
                .setTagKey(key)
                .setTagValue(value)));
  }

  @Override
  public void removeTag(Spot spot, String key) {
    sdk.entityTagAssignments().delete(typeOf(spot), nameOf(spot), key);
  }

  @Override
  public void setForeignTag(SeedTableName table, String key, String value) {
    setTag(Spot.of(table), key, value);
  }

  @Override
  public Optional<String> foreignTag(SeedTableName table, String key) {
    return Optional.ofNullable(tags(Spot.of(table)).get(key));
  }

  @Override
  public Optional<String> owner(SeedTableName table) {
    return Optional.of(sdk.tables().get(table.toString()).getOwner());
  }

  @Override
  public void setOwner(SeedTableName table, String principal) {
    sdk.tables().update(new UpdateTableRequest().setFullName(table.toString()).setOwner(principal));
  }

  /** Walks the two hops that Unity draws. A source asset is named by its URN. */
  @Override
  public List<String> upstream(Spot spot) {
    List<String> names = new ArrayList<>();
    for (ExternalLineageRelationshipInfo last : edgesInto(end(spot.table()))) {
      List<String> carriers = sourcesOf(last, Collections.singletonList(spot.column()));
      for (ExternalLineageRelationshipInfo first : edgesInto(last.getSource())) {
        String source = nameOf(first.getSource());
        if (spot.column() == null) {
          names.add(source);
        } else {
          sourcesOf(first, carriers).forEach(column -> names.add(source + "." + column));
        }
      }
    }
    return names.stream().sorted().toList();
  }

  @Override
  public void setUpstream(SeedTableName table, List<SeedTableName> upstream) {
    ExternalLineageObject hub = edgesInto(end(table)).stream()
        .map(ExternalLineageRelationshipInfo::getSource)
        .findFirst()
        .orElseGet(() -> createHub(table));
    edgesInto(hub).forEach(edge -> disconnect(edge.getSource(), hub));
    upstream.forEach(source -> connect(end(source), hub));
  }

  List<ExternalMetadata> objects() {
    return all(sdk.externalMetadata().listExternalMetadata(new ListExternalMetadataRequest()));
  }

  List<ExternalLineageRelationshipInfo> edgesInto(ExternalLineageObject target) {
    return all(sdk.externalLineage()
            .listExternalLineageRelationships(new ListExternalLineageRelationshipsRequest()
                .setObjectInfo(target)
                .setLineageDirection(UPSTREAM)))
        .stream()
        .map(ExternalLineageInfo::getExternalLineageInfo)
        .toList();
  }

  ExternalLineageObject createObject(String name, Map<String, String> properties) {
    sdk.externalMetadata()
        .createExternalMetadata(new CreateExternalMetadataRequest()
            .setExternalMetadata(new ExternalMetadata()
                .setName(name)
                .setSystemType(SystemType.OTHER)
                .setEntityType("job")
                .setProperties(properties)));
    return end(name);
  }

  void connect(ExternalLineageObject source, ExternalLineageObject target) {
    sdk.externalLineage()
        .createExternalLineageRelationship(new CreateExternalLineageRelationshipRequest()
            .setExternalLineageRelationship(
                new CreateRequestExternalLineage().setSource(source).setTarget(target)));
  }

  void disconnect(ExternalLineageObject source, ExternalLineageObject target) {
    sdk.externalLineage()
        .deleteExternalLineageRelationship(new DeleteExternalLineageRelationshipRequest()
            .setExternalLineageRelationship(
                new DeleteRequestExternalLineage().setSource(source).setTarget(target)));
  }

  /** An object like those that kiri has made, and as much kiri's to change. */
  private ExternalLineageObject createHub(SeedTableName table) {
    String mark = tags(Spot.of(table)).get("kiri_project");
    String owner = objects().stream()
        .filter(object -> object.getProperties() != null
            && mark.equals(object.getProperties().get("kiri_project")))
        .findFirst()
        .orElseThrow()
        .getOwner();
    String name = "by_hand_" + table.schema() + "_" + table.table();
    ExternalLineageObject hub =
        createObject(name, Map.of("kiri_project", mark, "kiri_table", table.toString()));
    sdk.externalMetadata()
        .updateExternalMetadata(new UpdateExternalMetadataRequest()
            .setName(name)
            .setUpdateMask("owner")
            .setExternalMetadata(new ExternalMetadata().setOwner(owner)));
    connect(hub, end(table));
    return hub;
  }

  private static List<String> sourcesOf(
      ExternalLineageRelationshipInfo edge, List<String> columns) {
    return all(edge.getColumns()).stream()
        .filter(mapping -> columns.contains(mapping.getTarget()))
        .map(ColumnRelationship::getSource)
        .toList();
  }

  private String nameOf(ExternalLineageObject end) {
    if (end.getTable() != null) {
      return end.getTable().getName();
    }
    ExternalMetadata object =
        sdk.externalMetadata().getExternalMetadata(end.getExternalMetadata().getName());
    return object.getProperties().getOrDefault("kiri_source", object.getName());
  }

  private static String nameOf(Spot spot) {
    return spot.table() + (spot.column() == null ? "" : "." + spot.column());
  }

  private static String typeOf(Spot spot) {
    return spot.column() == null ? "tables" : "columns";
  }
}
