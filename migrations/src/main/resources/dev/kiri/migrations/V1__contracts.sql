-- What the contracts said at the last import. All of it can be rebuilt from the files.

-- One row: a digest of everything besides the files that shaped the import.
CREATE TABLE import_state (
  fingerprint TEXT NOT NULL,
  -- Changes with every import that changes anything, for what is built from the assets.
  revision TEXT NOT NULL,
  -- A digest of every file's path and stamp. Null while some file has no stamp.
  stamps TEXT
);

CREATE TABLE contract_file (
  path TEXT NOT NULL PRIMARY KEY,
  -- Size and times. Null where the file was too fresh for them to prove anything.
  stamp TEXT,
  sha256 TEXT NOT NULL
);

CREATE TABLE asset (
  id BIGINT NOT NULL PRIMARY KEY,
  file TEXT NOT NULL REFERENCES contract_file (path) ON DELETE CASCADE,
  urn TEXT NOT NULL,
  -- The physical and the logical name in lower case, to find an asset without reading them all.
  name_key TEXT NOT NULL,
  logical_key TEXT NOT NULL,
  columns BIGINT NOT NULL,
  columns_classified BIGINT NOT NULL,
  columns_described BIGINT NOT NULL,
  columns_approved BIGINT NOT NULL,
  -- JSON: what names and places the asset.
  header TEXT NOT NULL,
  -- JSON: its column names and its lineage as written.
  links TEXT NOT NULL
);
CREATE INDEX asset_by_file ON asset (file);
CREATE INDEX asset_by_name ON asset (name_key);
CREATE INDEX asset_by_logical_name ON asset (logical_key);

-- The whole asset as JSON, apart so that a scan of the estate does not page through it.
CREATE TABLE asset_document (
  asset BIGINT NOT NULL PRIMARY KEY REFERENCES asset (id) ON DELETE CASCADE,
  document TEXT NOT NULL
);

-- The names that an asset's lineage mentions, in lower case, to find whom a change concerns.
CREATE TABLE lineage_name (
  asset BIGINT NOT NULL REFERENCES asset (id) ON DELETE CASCADE,
  name_key TEXT NOT NULL,
  PRIMARY KEY (asset, name_key)
);
CREATE INDEX lineage_name_by_name ON lineage_name (name_key);

-- Declared lineage, resolved. Both columns are null on an edge between whole assets.
CREATE TABLE lineage_edge (
  downstream BIGINT NOT NULL REFERENCES asset (id) ON DELETE CASCADE,
  downstream_column TEXT,
  upstream BIGINT NOT NULL REFERENCES asset (id) ON DELETE CASCADE,
  upstream_column TEXT,
  line BIGINT NOT NULL
);
CREATE INDEX lineage_edge_by_downstream ON lineage_edge (downstream);
CREATE INDEX lineage_edge_by_upstream ON lineage_edge (upstream);

-- Warnings and notes, kept so that an import that skips a file still reports them.
CREATE TABLE problem (
  origin TEXT NOT NULL REFERENCES contract_file (path) ON DELETE CASCADE,
  -- True if a change to another file can mend it.
  between_files BOOLEAN NOT NULL,
  severity TEXT NOT NULL,
  file TEXT NOT NULL,
  line BIGINT NOT NULL,
  cause TEXT NOT NULL,
  fix TEXT NOT NULL
);
CREATE INDEX problem_by_origin ON problem (origin);
