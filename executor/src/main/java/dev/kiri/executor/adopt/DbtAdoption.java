package dev.kiri.executor.adopt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.dbt.DbtManifest;
import dev.kiri.contracts.dbt.DbtNode;
import dev.kiri.contracts.dbt.DbtProperties;
import dev.kiri.contracts.editing.AssetEdit;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.contracts.editing.EditOutcome;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.adopt.Adopter;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.planner.scope.Exclusions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a contract for each table of a dbt manifest that has none, and can refresh the others. */
public final class DbtAdoption {
  /**
   * @param described how many tables and sources had a contract already
   * @param updated how many files were edited
   * @param failed how many tables were not adopted
   * @param heldBack how many edits were not made
   */
  public record Result(
      Path folder, int tables, int sources, int described, int updated, int failed, int heldBack) {}

  private final TargetScope scope;
  private final Dialect dialect;
  private final AssetStore assets;
  private final WorkingTree tree;
  private final Consumer<String> warnings;
  private final AdoptedFiles files;
  private final ContractReader reader;

  /** The contracts that are to be written, by table. */
  private final Map<ObjectId, AssetHeader> fresh = new HashMap<>();

  private int failed;
  private int heldBack;

  /** The consumer is told what is left out, and why. */
  public DbtAdoption(
      TargetScope scope,
      Dialect dialect,
      AssetStore assets,
      WorkingTree tree,
      Consumer<String> warnings) {
    this.scope = scope;
    this.dialect = dialect;
    this.assets = assets;
    this.tree = tree;
    this.warnings = warning -> warnings.accept(Redaction.text(warning));
    this.files = new AdoptedFiles(scope.project(), tree, this.warnings);
    this.reader = new ContractReader(scope.project().governance(), Map.of());
  }

  /**
   * Writes nothing unless the whole manifest could be read.
   *
   * @param shown the file's name in messages
   */
  public Result run(Path file, String shown, AdoptScope filter, boolean update) {
    try (Spool<String, DbtProperties> properties = new Spool<>(DbtProperties.class)) {
      DbtManifest manifest = DbtManifest.read(file, shown, properties::put);
      DbtRelations relations =
          new DbtRelations(manifest, assets, scope.placer(), dialect, warnings);
      Exclusions exclusions = scope.exclusions();
      List<DbtRelation> selected = DbtFilter.select(relations.all(), filter).stream()
          .filter(relation -> !exclusions.list(relation.table()))
          .toList();
      List<DbtRelation> described =
          selected.stream().filter(relation -> relation.contract() != null).toList();
      placeNew(selected);
      Supplier<DbtLineage> withFresh =
          () -> new DbtLineage(scope, manifest, relations, assets.all(), fresh);
      Set<NamedAsset> toRespell = avoidAmbiguity(withFresh.get(), update);
      DbtLineage lineage = withFresh.get();
      Function<DbtRelation, DbtStatement> statements =
          relation -> statementOf(relation, manifest, properties);
      if (update) {
        refresh(described, toRespell, statements, lineage);
        relations.abandoned().forEach(this::warnOfAbandoned);
      }
      int updated = tree.changedFiles().size();
      List<DbtRelation> written = new ArrayList<>();
      for (DbtRelation relation : selected) {
        if (fresh.containsKey(relation.table())
            && create(relation, statements.apply(relation), lineage.upstreamOf(relation))) {
          written.add(relation);
        }
      }
      advise(written);
      int sources = (int) written.stream().filter(DbtRelation::isSource).count();
      return new Result(
          files.folder(),
          written.size() - sources,
          sources,
          described.size(),
          updated,
          failed,
          heldBack);
    }
  }

  private void placeNew(List<DbtRelation> selected) {
    Adopter adopter = new Adopter(scope.project().governance(), dialect, scope.placer());
    Map<String, Integer> outside = new TreeMap<>();
    for (DbtRelation relation : selected) {
      ObjectId table = relation.table();
      if (relation.contract() != null) {
        continue;
      }
      if (table.schema().isEmpty() || table.name().isEmpty()) {
        refuse(relation.node().id(), "the manifest gives it no schema or no name");
      } else if (relation.isSource()) {
        fresh.put(
            table,
            headerOf(relation, adopter)
                .filter(header -> mayGovern(relation))
                .orElseGet(() -> lineageOnlyHeader(relation.node())));
      } else if (scope.exclusions().isOutsideWrapper(table)) {
        refuse(
            relation.node().id(),
            "its schema '%s' is outside the target's, '%s'; adopt production's manifest instead"
                .formatted(table.schema(), scope.config().layout().schema()));
      } else {
        headerOf(relation, adopter)
            .ifPresentOrElse(
                header -> fresh.put(table, header),
                () -> outside.merge(table.catalog(), 1, Integer::sum));
      }
    }
    outside.forEach((catalog, count) -> {
      failed += count;
      warnings.accept(Printable.count(count, "table")
          + (catalog.isEmpty()
              ? " not adopted: the manifest names no database; choose a target that has one 'catalog'"
              : " not adopted: the database '%s' is outside the target's catalog, '%s'; choose another target, or add '%s.*' to this one's 'exclude'"
                  .formatted(catalog, scope.config().layout().catalog(), catalog)));
    });
  }

  /** It is placed as the live table would be, if that had no tags. */
  private static Optional<AssetHeader> headerOf(DbtRelation relation, Adopter adopter) {
    Storage storage = Storage.of(relation.node().kind().name(), "", "");
    LiveState bare = LiveState.of(relation.table(), Map.of(), Structure.NONE, storage, Map.of());
    return relation.table().catalog().isEmpty()
        ? Optional.empty()
        : adopter.adopt(bare, List.of(), id -> true, remark -> {}).map(Asset::header);
  }

  /**
   * Another dbt project's model is that project's to describe. A source is not rebuilt for each
   * developer, so a wrapper holds it only if dbt says so. And it may name a path or a wildcard,
   * which no catalog lists.
   */
  private boolean mayGovern(DbtRelation source) {
    ObjectId named = ObjectId.ofTable(
        source.table().catalog(), source.node().schema(), source.table().name());
    return source.nodes().stream().allMatch(node -> node.id().startsWith("source."))
        && !scope.exclusions().isOutsideWrapper(named)
        && !named.schema().equalsIgnoreCase("information_schema")
        && !named.name().matches("(?s).*[/*].*");
  }

  /** No push writes to its table, and verify never misses that. */
  private static AssetHeader lineageOnlyHeader(DbtNode node) {
    return new AssetHeader(
        new Location("", 0),
        node.name(),
        node.name(),
        AssetHeader.Kind.TABLE,
        Layer.SOURCE,
        null,
        AssetHeader.Status.ACTIVE,
        new Placement(
            null,
            List.of(),
            new Placement.Place(
                node.database().isEmpty() ? null : node.database(), node.schema(), 0)));
  }

  /** Gives the contracts whose lineage is to be respelt, and gives up where that cannot be done. */
  private Set<NamedAsset> avoidAmbiguity(DbtLineage lineage, boolean update) {
    Set<NamedAsset> toRespell = new HashSet<>();
    for (NamedAsset asset : fresh.isEmpty() ? List.<NamedAsset>of() : assets.all()) {
      for (LineageRef written : assets.load(asset).lineage()) {
        if (lineage.rivalsFor(asset, written).isEmpty()) {
          continue;
        }
        boolean canRespell = lineage.respelling(asset, written).isPresent();
        if (update && canRespell) {
          toRespell.add(asset);
        } else {
          giveUpRivals(
              lineage,
              asset,
              written,
              canRespell ? "update the contracts in the same run" : "write a URN there");
        }
      }
    }
    return toRespell;
  }

  private void giveUpRivals(DbtLineage lineage, NamedAsset asset, LineageRef written, String fix) {
    for (ObjectId rival : lineage.rivalsFor(asset, written)) {
      if (fresh.remove(rival) != null) {
        refuse(
            rival.toString(),
            "its name would make '%s' ambiguous at %s; %s"
                .formatted(written.text(), asset.header().at().atLine(written.line()), fix));
      }
    }
  }

  /** A file at a time, so that the edits of a large project are never all held. */
  private void refresh(
      List<DbtRelation> described,
      Set<NamedAsset> toRespell,
      Function<DbtRelation, DbtStatement> statements,
      DbtLineage lineage) {
    Map<NamedAsset, DbtRelation> relations = new HashMap<>();
    described.forEach(relation -> relations.putIfAbsent(relation.contract(), relation));
    PiiMarks marks = new PiiMarks(scope.project().governance());
    Map<String, List<NamedAsset>> byFile = Stream.concat(
            relations.keySet().stream(), toRespell.stream())
        .distinct()
        .sorted(Comparator.comparing(asset -> asset.header().at()))
        .collect(Collectors.groupingBy(
            asset -> asset.header().at().file(), TreeMap::new, Collectors.toList()));
    for (List<NamedAsset> inFile : byFile.values()) {
      List<AssetEdit> edits = new ArrayList<>();
      for (NamedAsset asset : inFile) {
        Asset contract = assets.load(asset);
        DbtRelation relation = relations.get(asset);
        if (relation != null) {
          edits.addAll(DbtRefresh.of(contract, statements.apply(relation), dialect, marks));
        }
        lineage
            .refresh(asset, contract.lineage(), relation)
            .ifPresent(edit -> edits.add(new AssetEdit(asset.header(), edit)));
      }
      tree.edit(edits).stream()
          .filter(outcome -> outcome.reason() != null)
          .forEach(outcome -> holdBack(outcome, inFile, lineage));
    }
  }

  private void holdBack(EditOutcome outcome, List<NamedAsset> inFile, DbtLineage lineage) {
    AssetHeader header = outcome.edit().asset();
    ContractEdit edit = outcome.edit().edits().get(0);
    heldBack++;
    warnings.accept("%s: '%s%s' is not updated: %s"
        .formatted(
            header.at(),
            header.name(),
            edit.column() == null ? "" : "#" + edit.column(),
            outcome.reason()));
    for (NamedAsset asset : inFile) {
      if (edit instanceof ContractEdit.ChangeList && asset.header().equals(header)) {
        assets
            .load(asset)
            .lineage()
            .forEach(written -> giveUpRivals(lineage, asset, written, "write a URN there"));
      }
    }
  }

  private DbtStatement statementOf(
      DbtRelation relation, DbtManifest manifest, Spool<String, DbtProperties> properties) {
    return new DbtStatementReader(
            scope.project().governance(),
            dialect,
            remark -> warnings.accept(relation.node().id() + ": " + remark))
        .read(
            relation.nodes().stream()
                .map(node -> properties.get(node.id()).orElseThrow())
                .toList(),
            manifest.owners().getOrDefault(relation.node().group(), List.of()));
  }

  private boolean create(DbtRelation relation, DbtStatement statement, List<String> upstream) {
    ObjectId table = relation.table();
    String id = relation.node().id();
    AssetHeader header = requireNonNull(fresh.get(table));
    String yaml = statement.toContract(header, id, upstream);
    // One contract that does not import would stop every command in the project.
    Optional<Problem> error = reader.read("adopted.yaml", yaml.getBytes(UTF_8)).problems().stream()
        .filter(problem -> problem.fails(false))
        .findFirst();
    if (error.isPresent()) {
      refuse(id, error.get().cause());
      return false;
    }
    List<String> folders = new ArrayList<>(header.isTable() ? List.of() : List.of("sources"));
    folders.addAll(relation.unwrapped().parent().parts());
    boolean created = files.create(id, folders, table.name(), "", yaml);
    failed += created ? 0 : 1;
    return created;
  }

  private void warnOfAbandoned(NamedAsset contract) {
    warnings.accept(
        "%s: '%s' is no longer a table of dbt's, or has another contract; delete this one if it is not needed"
            .formatted(contract.header().at(), contract.header().name()));
  }

  private void advise(List<DbtRelation> written) {
    List<DbtRelation> tables =
        written.stream().filter(relation -> !relation.isSource()).toList();
    tables.stream()
        .flatMap(relation -> Stream.ofNullable(
            requireNonNull(fresh.get(relation.table())).placement().stated()))
        .map(place -> String.valueOf(place.schema()))
        .filter(schema -> Names.fold(schema).startsWith("dbt_"))
        .findFirst()
        .ifPresent(schema -> warnings.accept(
            "contracts name the schema '%s', which looks like one developer's; if so, adopt production's manifest instead, or give the target a 'schema' such as \"dbt_alice_{schema}\""
                .formatted(schema)));
    long persisted =
        tables.stream().filter(relation -> relation.node().persistsDocs()).count();
    if (persisted > 0 && scope.config().manage().contains(Aspect.COMMENTS)) {
      warnings.accept(
          "dbt also writes the comments of %s, through persist_docs; turn that off, or leave 'comments' out of the target's 'manage'"
              .formatted(Printable.count(persisted, "table")));
    }
  }

  private void refuse(String name, String reason) {
    failed++;
    warnings.accept(name + ": not adopted: " + reason);
  }
}
