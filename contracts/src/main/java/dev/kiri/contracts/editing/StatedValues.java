package dev.kiri.contracts.editing;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.contracts.naming.Names;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a contract says about an asset, or about one of its columns, inherited values included. */
record StatedValues(
    @Nullable Description description,
    @Nullable String classification,
    @Nullable Pii pii,
    List<Tag> tags,
    Map<String, String> properties) {

  /** Empty if it has no such column. */
  static Optional<StatedValues> of(Asset asset, @Nullable String column) {
    if (column != null) {
      return columnOf(asset, column).map(StatedValues::of);
    }
    Layer layer = asset.header().layer();
    return Optional.of(new StatedValues(
        asset.description(),
        valueOf(asset.classification()),
        asset.pii(),
        asset.tags(),
        Map.of(
            "kiri.owner",
            textOf(asset.owner()),
            "kiri.principal",
            textOf(asset.principal()),
            "kiri.layer",
            layer == null ? "" : layer.label())));
  }

  static StatedValues of(Column column) {
    return new StatedValues(
        column.description(),
        valueOf(column.classification()),
        column.pii(),
        column.tags(),
        Map.of("kiri.review_state", textOf(column.reviewState())));
  }

  /** Whether an asset is as an edit wants it. Empty if the asset does not show that. */
  static Optional<Boolean> satisfy(Asset asset, ContractEdit edit) {
    Optional<Column> column =
        edit.column() == null ? Optional.empty() : columnOf(asset, edit.column());
    StatedValues stated = column
        .map(StatedValues::of)
        .or(() -> edit.column() == null ? of(asset, null) : Optional.empty())
        .orElse(null);
    if (stated == null || edit instanceof ContractEdit.RemoveColumn) {
      return Optional.of(stated == null && edit instanceof ContractEdit.RemoveColumn);
    }
    if (edit instanceof ContractEdit.SetDescription set) {
      Optional<Description> description = set.field().isEmpty()
          ? Optional.ofNullable(stated.description)
          : column.flatMap(found -> descriptionOf(found, set.field()));
      return Optional.of(description
          .map(Description::comment)
          .equals(Optional.of(set.description().comment())));
    }
    if (edit instanceof ContractEdit.SetTag set) {
      return Optional.of(stated.tags.stream()
          .filter(tag -> tag.key().equals(set.key()))
          .findFirst()
          .map(Tag::value)
          .equals(Optional.ofNullable(set.value())));
    }
    if (edit instanceof ContractEdit.SetClass set) {
      return Optional.ofNullable(set.value())
          .map(value -> value.equalsIgnoreCase(stated.classification));
    }
    if (edit instanceof ContractEdit.SetPii set) {
      return Optional.of(stated.marks(set.pii(), column.isEmpty()));
    }
    if (edit instanceof ContractEdit.SetProperty set) {
      return Optional.ofNullable(stated.properties.get(set.name()))
          .map(requireNonNullElse(set.value(), "")::equals);
    }
    if (edit instanceof ContractEdit.ChangeList change) {
      List<String> named = asset.lineage().stream()
          .filter(edge -> Objects.equals(edge.column(), column.map(Column::name).orElse(null)))
          .map(LineageRef::text)
          .toList();
      return Optional.of(
              named.containsAll(change.added()) && Collections.disjoint(named, change.removed()))
          .filter(unused -> change.name().startsWith("kiri.lineage."));
    }
    return Optional.of(!(edit instanceof ContractEdit.SetType set)
        || set.type().equals(column.orElseThrow().physicalType()));
  }

  /** A table also has the categories of its columns. */
  private boolean marks(@Nullable Pii wanted, boolean table) {
    if (wanted == null || pii == null) {
      return wanted == null && pii == null;
    }
    return pii.categories().containsAll(wanted.categories())
        && (table || wanted.categories().containsAll(pii.categories()))
        && (pii.directIdentifier() || !wanted.directIdentifier());
  }

  private static Optional<Description> descriptionOf(Column column, List<String> field) {
    return column.fieldDescriptions().entrySet().stream()
        .filter(entry -> folded(DottedPath.split(entry.getKey())).equals(folded(field)))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static List<String> folded(List<String> path) {
    return path.stream()
        .map(Names::fold)
        .filter(step -> !step.equals("element"))
        .toList();
  }

  private static Optional<Column> columnOf(Asset asset, String name) {
    return asset.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst();
  }

  private static @Nullable String valueOf(@Nullable Stated stated) {
    return stated == null ? null : stated.value();
  }

  private static String textOf(@Nullable Stated stated) {
    return stated == null ? "" : stated.value();
  }
}
