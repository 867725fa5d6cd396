package dev.kiri.graph.neo4j;

/**
 * The node labels. Only these and {@link Neo4jRelationship}'s names are ever spliced into Cypher.
 */
enum Neo4jLabel {
  DATABASE("Database", true),
  SCHEMA("Schema", true),
  TABLE("Table", true),
  COLUMN("Column", true),
  TAG_KEY("GovernanceTagKey", true),
  TAG_VALUE("GovernanceTagValue", true),
  TAG("GovernanceTag", true),
  SOURCE("Source", false),
  CONTRACT("Contract", false),
  OWNER("Owner", false),
  VOLUME("Volume", false),
  MODEL("Model", false),
  MODEL_VERSION("ModelVersion", false),
  PRINCIPAL("Principal", false),
  POLICY("Policy", false);

  final String text;
  final boolean neocarta;

  Neo4jLabel(String text, boolean neocarta) {
    this.text = text;
    this.neocarta = neocarta;
  }
}
