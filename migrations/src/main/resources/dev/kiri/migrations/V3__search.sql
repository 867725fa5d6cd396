-- The search index. All of it is derived from the other tables.

CREATE TABLE search_target (
  name TEXT NOT NULL PRIMARY KEY,
  -- Of the contracts and the pull that the entries were made from.
  fingerprint TEXT NOT NULL
);

-- A table, column or model.
CREATE TABLE search_entry (
  number INTEGER NOT NULL PRIMARY KEY,
  target TEXT NOT NULL,
  content_hash TEXT NOT NULL,
  kind TEXT NOT NULL,
  id TEXT NOT NULL,
  urn TEXT,
  description TEXT NOT NULL,
  classification TEXT,
  pii BOOLEAN NOT NULL,
  layer TEXT,
  domain_name TEXT,
  -- The name without case or separators.
  name_key TEXT NOT NULL,
  -- The text that stands for it in a search by meaning; null if it is found by words only.
  gist TEXT,
  gist_hash TEXT
);

CREATE INDEX search_entry_by_gist ON search_entry (gist_hash) WHERE gist_hash IS NOT NULL;

-- A row's rowid is its entry's number.
CREATE VIRTUAL TABLE search_fts USING fts5 (
  name, context, description, tags,
  content = '', contentless_delete = 1,
  tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE search_vector (
  gist_hash TEXT NOT NULL PRIMARY KEY,
  vector BLOB NOT NULL
);
