-- The variables that an asset's servers name. They move its table, and so the lineage that names it.
CREATE TABLE server_variable (
  asset BIGINT NOT NULL REFERENCES asset (id) ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (asset, name)
);

-- A digest of those variables' values when lineage was last resolved.
ALTER TABLE import_state ADD COLUMN variables TEXT NOT NULL DEFAULT '';

-- The next import reads every file again, and so finds the variables.
UPDATE import_state SET fingerprint = '';

-- Every verified table now has a row in drift, with findings or without.
-- JSON: what of the table has been compared. Null where that was not recorded.
ALTER TABLE drift ADD COLUMN scope TEXT;
-- When the oldest comparison that still counts was made.
ALTER TABLE drift ADD COLUMN verified_at TEXT;

-- JSON: for each source, the catalogs and exclusions of the last pull that no option narrowed.
ALTER TABLE live_target ADD COLUMN extents TEXT NOT NULL DEFAULT '{"bySource":{}}';
