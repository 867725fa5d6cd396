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
