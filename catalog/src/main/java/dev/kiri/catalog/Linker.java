package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.ASSET;
import static dev.kiri.catalog.schema.Tables.LINEAGE_EDGE;
import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.Links;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Urns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Settles what depends on more than one file: URNs and lineage. */
record Linker(DSLContext sql, List<Placer> placers) {
  void relink() {
    List<NamedAsset> stored = StoredAssets.select(sql, DSL.noCondition());
    Map<Long, String> storedUrns =
        stored.stream().collect(Collectors.toMap(NamedAsset::id, NamedAsset::urn));
    List<NamedAsset> assets = Urns.assign(stored);
    Batch renamed = new Batch(sql, sql.update(ASSET).set(ASSET.URN, "").where(ASSET.ID.eq(0L)));
    assets.stream()
        .filter(asset -> !asset.urn().equals(storedUrns.get(asset.id())))
        .forEach(asset -> renamed.add(asset.urn(), asset.id()));
    renamed.run();

    Map<Long, String> links =
        sql.select(ASSET.ID, ASSET.LINKS).from(ASSET).fetchMap(ASSET.ID, ASSET.LINKS);
    LongFunction<Links> linksOf = id -> Documents.read(requireNonNull(links.get(id)), Links.class);
    List<Problem> problems = new ArrayList<>();
    LineageResolver resolver =
        new LineageResolver(new AssetIndex(assets, placers), linksOf, problems::add);
    sql.deleteFrom(LINEAGE_EDGE).execute();
    Batch edges = Batch.insertInto(sql, LINEAGE_EDGE);
    for (NamedAsset asset : assets) {
      resolver
          .resolve(asset, linksOf.apply(asset.id()).lineage())
          .forEach(edge -> edges.add(
              asset.id(), edge.column(), edge.upstream().id(), edge.upstreamColumn(), edge.line()));
    }
    edges.run();
    ProblemRows.replaceThoseBetweenFiles(sql, problems);
  }
}
