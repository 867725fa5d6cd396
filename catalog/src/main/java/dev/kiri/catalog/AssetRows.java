package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.ASSET;
import static dev.kiri.catalog.schema.Tables.ASSET_DOCUMENT;
import static dev.kiri.catalog.schema.Tables.CONTRACT_FILE;
import static dev.kiri.catalog.schema.Tables.LINEAGE_NAME;
import static dev.kiri.catalog.schema.Tables.SERVER_VARIABLE;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.naming.LineageLinks;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Urns;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Stores files and their assets during an import. */
final class AssetRows {
  /** An asset turned into its columns' values, which can be done on any thread. */
  record Prepared(
      AssetHeader header,
      ColumnCoverage coverage,
      String headerJson,
      String linksJson,
      Set<String> upstreamNames,
      String document) {
    static Prepared of(Asset asset) {
      LineageLinks links = LineageLinks.of(asset);
      return new Prepared(
          asset.header(),
          ColumnCoverage.of(asset),
          JsonColumns.write(asset.header()),
          JsonColumns.write(links),
          links.nameKeys(),
          JsonColumns.write(asset));
    }
  }

  private final DSLContext sql;
  private final Set<String> changedNames = new HashSet<>();
  private long lastId;

  AssetRows(DSLContext sql) {
    this.sql = sql;
    this.lastId = sql.select(DSL.max(ASSET.ID)).from(ASSET).fetchSingle().get(0, long.class);
  }

  /** The folded names of every asset removed or added so far. */
  Set<String> changedNames() {
    return changedNames;
  }

  void forget(List<String> paths) {
    if (paths.isEmpty()) {
      return;
    }
    sql.select(ASSET.NAME_KEY, ASSET.LOGICAL_KEY)
        .from(ASSET)
        .where(ASSET.FILE.in(paths))
        .forEach(row -> Collections.addAll(changedNames, row.value1(), row.value2()));
    sql.deleteFrom(CONTRACT_FILE).where(CONTRACT_FILE.PATH.in(paths)).execute();
  }

  /** The set names the files that an earlier import stored. */
  void store(List<Importer.Parsed> files, Set<String> stored) {
    forget(files.stream()
        .filter(file -> file.assets() != null && stored.contains(file.path()))
        .map(Importer.Parsed::path)
        .toList());
    Batch restamped = new Batch(
        sql,
        sql.update(CONTRACT_FILE).set(CONTRACT_FILE.STAMP, "").where(CONTRACT_FILE.PATH.eq("")));
    Batch names = Batch.insertInto(sql, LINEAGE_NAME);
    Batch variables = Batch.insertInto(sql, SERVER_VARIABLE);
    Batch added = Batch.insertInto(sql, CONTRACT_FILE);
    Batch assets = Batch.insertInto(sql, ASSET);
    Batch documents = Batch.insertInto(sql, ASSET_DOCUMENT);
    for (Importer.Parsed file : files) {
      if (file.assets() == null) {
        restamped.add(file.state().stamp(), file.path());
        continue;
      }

      added.add(file.path(), file.state().stamp(), file.state().sha256());
      for (Prepared asset : file.assets()) {
        AssetHeader header = asset.header();
        ColumnCoverage coverage = asset.coverage();
        assets.add(
            ++lastId,
            file.path(),
            Urns.of(header.type(), header.name()),
            Names.fold(header.name()),
            Names.fold(header.logicalName()),
            coverage.columns(),
            coverage.classified(),
            coverage.described(),
            coverage.approved(),
            asset.headerJson(),
            asset.linksJson());
        documents.add(lastId, asset.document());
        asset.upstreamNames().forEach(name -> names.add(lastId, name));
        Placer.variablesOf(header).forEach(name -> variables.add(lastId, name));
        Collections.addAll(
            changedNames, Names.fold(header.name()), Names.fold(header.logicalName()));
      }
    }
    List.of(restamped, added, assets, documents, names, variables).forEach(Batch::run);
    files.forEach(file -> ProblemRows.add(sql, file.path(), false, file.problems()));
  }
}
