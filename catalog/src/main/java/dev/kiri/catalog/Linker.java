package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.ASSET;
import static dev.kiri.catalog.schema.Tables.LINEAGE_EDGE;
import static dev.kiri.catalog.schema.Tables.LINEAGE_NAME;

import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.LineageLinks;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Urns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Settles what depends on more than one file: URNs and lineage. Both go by name, so only namesakes
 * of what changed are looked at.
 */
record Linker(DSLContext sql, List<Placer> placers) {
  /** Past this many names, going through every asset is as quick. */
  private static final int MOST_NAMES = 400;

  /** The names are the folded ones of every asset that was removed, added or moved. */
  void relink(Set<String> changedNames) {
    // An asset is stored under its plain URN, so only one that has or had a namesake needs another.
    Condition hasNamesake = ASSET.NAME_KEY.in(DSL.select(ASSET.NAME_KEY)
        .from(ASSET)
        .where(among(ASSET.NAME_KEY, changedNames))
        .groupBy(ASSET.NAME_KEY)
        .having(DSL.count().gt(1)));
    reassignUrns(among(ASSET.NAME_KEY, changedNames).and(hasNamesake.or(ASSET.URN.contains("@"))));
    Condition affected = among(ASSET.NAME_KEY, changedNames)
        .or(ASSET.ID.in(DSL.select(LINEAGE_NAME.ASSET)
            .from(LINEAGE_NAME)
            .where(among(LINEAGE_NAME.NAME_KEY, changedNames))));
    // Problems are kept by file, so a file's assets are resolved together.
    Condition inAffectedFiles = changedNames.size() > MOST_NAMES
        ? DSL.trueCondition()
        : ASSET.FILE.in(DSL.select(ASSET.FILE).from(ASSET).where(affected));
    ProblemRows.clearThoseBetweenFiles(sql, inAffectedFiles);
    sql.deleteFrom(LINEAGE_EDGE)
        .where(LINEAGE_EDGE.DOWNSTREAM.in(DSL.select(ASSET.ID).from(ASSET).where(inAffectedFiles)))
        .execute();
    resolve(StoredAssets.select(
        sql, inAffectedFiles.and(ASSET.ID.in(DSL.select(LINEAGE_NAME.ASSET).from(LINEAGE_NAME)))));
  }

  private void reassignUrns(Condition namesakes) {
    List<NamedAsset> stored = StoredAssets.select(sql, namesakes);
    Map<Long, String> storedUrns =
        stored.stream().collect(Collectors.toMap(NamedAsset::id, NamedAsset::urn));
    Batch renamed = new Batch(sql, sql.update(ASSET).set(ASSET.URN, "").where(ASSET.ID.eq(0L)));
    Urns.assign(stored).stream()
        .filter(asset -> !asset.urn().equals(storedUrns.get(asset.id())))
        .forEach(asset -> renamed.add(asset.urn(), asset.id()));
    renamed.run();
  }

  private void resolve(List<NamedAsset> assets) {
    if (assets.isEmpty()) {
      return;
    }
    Map<Long, String> stored = new HashMap<>();
    LongFunction<LineageLinks> linksOf =
        id -> JsonColumns.read(stored.computeIfAbsent(id, this::storedLinks), LineageLinks.class);
    Set<String> named = new HashSet<>();
    assets.forEach(asset -> named.addAll(linksOf.apply(asset.id()).nameKeys()));
    AssetIndex index = new AssetIndex(
        StoredAssets.select(sql, among(ASSET.NAME_KEY, named).or(among(ASSET.LOGICAL_KEY, named))),
        placers);
    List<Problem> problems = new ArrayList<>();
    LineageResolver resolver = new LineageResolver(index, linksOf, problems::add);
    Batch edges = Batch.insertInto(sql, LINEAGE_EDGE);
    for (NamedAsset asset : assets) {
      resolver
          .resolve(asset, linksOf.apply(asset.id()).lineage())
          .forEach(edge -> edges.add(
              asset.id(), edge.column(), edge.upstream().id(), edge.upstreamColumn(), edge.line()));
    }
    edges.run();
    problems.stream()
        .collect(Collectors.groupingBy(problem -> problem.at().file()))
        .forEach((file, found) -> ProblemRows.add(sql, file, true, found));
  }

  private String storedLinks(long id) {
    return sql.select(ASSET.LINKS).from(ASSET).where(ASSET.ID.eq(id)).fetchSingle(ASSET.LINKS);
  }

  private static Condition among(Field<String> key, Set<String> names) {
    return names.size() > MOST_NAMES ? DSL.trueCondition() : key.in(names);
  }
}
