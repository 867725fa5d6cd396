package dev.kiri.catalog;

import static dev.kiri.catalog.schema.Tables.ASSET;
import static dev.kiri.catalog.schema.Tables.ASSET_DOCUMENT;
import static dev.kiri.catalog.schema.Tables.CONTRACT_FILE;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.naming.Links;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.Urns;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Stores files and their assets during an import. */
final class AssetRows {
  /** An asset turned into its columns' values, which can be done on any thread. */
  record Prepared(
      AssetHeader header, Coverage coverage, String headerJson, String linksJson, String document) {
    static Prepared of(Asset asset) {
      return new Prepared(
          asset.header(),
          Coverage.of(asset),
          Documents.write(asset.header()),
          Documents.write(Links.of(asset)),
          Documents.write(asset));
    }
  }

  private final DSLContext sql;
  private long lastId;

  AssetRows(DSLContext sql) {
    this.sql = sql;
    this.lastId = sql.select(DSL.max(ASSET.ID)).from(ASSET).fetchSingle().get(0, long.class);
  }

  void store(List<Importer.Parsed> files) {
    Batch restamped = new Batch(
        sql,
        sql.update(CONTRACT_FILE).set(CONTRACT_FILE.STAMP, "").where(CONTRACT_FILE.PATH.eq("")));
    Batch replaced = new Batch(sql, sql.deleteFrom(CONTRACT_FILE).where(CONTRACT_FILE.PATH.eq("")));
    Batch added = Batch.insertInto(sql, CONTRACT_FILE);
    Batch assets = Batch.insertInto(sql, ASSET);
    Batch documents = Batch.insertInto(sql, ASSET_DOCUMENT);
    for (Importer.Parsed file : files) {
      if (file.assets() == null) {
        restamped.add(file.state().stamp(), file.path());
        continue;
      }
      replaced.add(file.path());
      added.add(file.path(), file.state().stamp(), file.state().sha256());
      for (Prepared asset : file.assets()) {
        AssetHeader header = asset.header();
        Coverage coverage = asset.coverage();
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
      }
    }
    List.of(restamped, replaced, added, assets, documents).forEach(Batch::run);
    files.forEach(file -> ProblemRows.add(sql, file.path(), file.problems()));
  }
}
