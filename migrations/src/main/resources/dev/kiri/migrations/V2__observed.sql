-- What pulls and verifies read from each target. An import leaves all of it alone.

CREATE TABLE live_target (
  name TEXT NOT NULL PRIMARY KEY,
  host TEXT NOT NULL,
  platform TEXT NOT NULL,
  metastore_id TEXT NOT NULL,
  pulled_at TEXT,
  verified_at TEXT,
  -- JSON: where each source has been read in full, and what could not be read.
  coverage TEXT NOT NULL
);

CREATE TABLE observed (
  target TEXT NOT NULL REFERENCES live_target (name) ON DELETE CASCADE,
  source TEXT NOT NULL,
  id TEXT NOT NULL,
  catalog_name TEXT NOT NULL,
  schema_name TEXT NOT NULL,
  object_name TEXT NOT NULL,
  -- JSON: the place that a flow starts from.
  upstream TEXT,
  content_hash TEXT NOT NULL,
  document TEXT NOT NULL,
  PRIMARY KEY (target, source, id)
);

-- The findings of the latest verify that covered each table.
CREATE TABLE drift (
  target TEXT NOT NULL REFERENCES live_target (name) ON DELETE CASCADE,
  table_name TEXT NOT NULL,
  findings TEXT NOT NULL,
  PRIMARY KEY (target, table_name)
);
