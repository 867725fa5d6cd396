package dev.kiri.graph.neo4j;

/** The relationship types. The first seven are neocarta's. */
enum Neo4jRelationship {
  HAS_SCHEMA,
  HAS_TABLE,
  HAS_COLUMN,
  REFERENCES,
  HAS_VALUE_OPTION,
  TAGGED_WITH,
  HAS_DEFINITION,
  DESCRIBES,
  OWNED_BY,
  HAS_VOLUME,
  HAS_MODEL,
  HAS_VERSION,
  FLOWS_TO,
  MEMBER_OF,
  GRANTED,
  HAS_POLICY
}
