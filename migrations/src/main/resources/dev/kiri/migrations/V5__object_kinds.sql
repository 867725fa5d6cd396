-- An object is known by its kind and the parts of its name. A dotted name alone can mean several:
-- a table and a volume, or a table and a nested namespace.

CREATE TABLE observed_by_object (
  target TEXT NOT NULL REFERENCES live_target (name) ON DELETE CASCADE,
  source TEXT NOT NULL,
  id TEXT NOT NULL,
  object_kind TEXT NOT NULL,
  catalog_name TEXT NOT NULL,
  schema_name TEXT NOT NULL,
  object_name TEXT NOT NULL,
  -- JSON: the table that a flow starts from.
  upstream TEXT,
  content_hash TEXT NOT NULL,
  document TEXT NOT NULL,
  PRIMARY KEY (target, source, id, object_kind, schema_name)
);

INSERT INTO observed_by_object
SELECT target, source, id,
  CASE
    WHEN catalog_name = '' THEN 'METASTORE'
    WHEN schema_name = '' THEN 'CATALOG'
    WHEN object_name = '' THEN 'SCHEMA'
    WHEN source IN ('models', 'model_tags') THEN 'MODEL'
    ELSE 'TABLE'
  END,
  catalog_name, schema_name, object_name, json_set(upstream, '$.kind', 'table'), content_hash, document
FROM observed;

UPDATE observed_by_object SET document = json_set(document, '$.place.kind', lower(object_kind))
WHERE source <> 'tag_policies';
UPDATE observed_by_object SET document = json_set(document, '$.upstream.kind', 'table')
WHERE source = 'lineage';

-- What verifies found on each object, and what of it they compared.
CREATE TABLE drift_by_object (
  target TEXT NOT NULL REFERENCES live_target (name) ON DELETE CASCADE,
  object_kind TEXT NOT NULL,
  catalog_name TEXT NOT NULL,
  schema_name TEXT NOT NULL,
  object_name TEXT NOT NULL,
  findings TEXT NOT NULL,
  -- JSON. Null where that was not recorded.
  scope TEXT,
  -- When the oldest comparison that still counts was made.
  verified_at TEXT,
  PRIMARY KEY (target, object_kind, catalog_name, schema_name, object_name)
);

-- A table that was read has its parts on record. Any other name is cut at its first and last dot.
WITH cut AS (
  SELECT *, instr(table_name, '.') AS first_dot,
    length(rtrim(table_name, replace(table_name, '.', ''))) AS last_dot
  FROM drift),
named AS (
  SELECT cut.*, substr(table_name, 1, first_dot - 1) AS in_catalog,
    coalesce(schema_name, substr(table_name, first_dot + 1, last_dot - first_dot - 1)) AS in_schema,
    coalesce(object_name, substr(table_name, last_dot + 1)) AS called,
    table_name GLOB 'external.metadata.kiri_source_*' AS is_source
  FROM cut LEFT JOIN observed
    ON observed.target = cut.target AND source = 'tables' AND id = table_name)
INSERT INTO drift_by_object
SELECT target,
  CASE WHEN called = '*' THEN 'LISTING' WHEN is_source THEN 'SOURCE' ELSE 'TABLE' END,
  iif(in_catalog = '*' OR is_source, '', in_catalog),
  iif(in_schema = '*' OR is_source, '', in_schema),
  iif(called = '*', '', called),
  findings, scope, verified_at
FROM named;

DROP TABLE observed;
DROP TABLE drift;
ALTER TABLE observed_by_object RENAME TO observed;
ALTER TABLE drift_by_object RENAME TO drift;

UPDATE live_target SET coverage = json_object(
  'read', json((
    SELECT json_group_object(source.key, json((
      SELECT json_group_array(json_set(place.value, '$.kind',
        CASE
          WHEN place.value ->> 'catalog' = '' THEN 'metastore'
          WHEN place.value ->> 'schema' = '' THEN 'catalog'
          ELSE 'schema'
        END))
      FROM json_each(source.value) AS place)))
    FROM json_each(coverage, '$.read') AS source)),
  'unread', json((
    SELECT json_group_array(json_set(gap.value, '$.place.kind',
      CASE
        WHEN gap.value ->> '$.place.catalog' = '' THEN 'metastore'
        WHEN gap.value ->> '$.place.schema' = '' THEN 'catalog'
        WHEN gap.value ->> '$.place.object' = '' THEN 'schema'
        WHEN gap.value ->> 'source' IN ('MODELS', 'MODEL_TAGS') THEN 'model'
        ELSE 'table'
      END))
    FROM json_each(coverage, '$.unread') AS gap)));
