package dev.kiri.sandbox.databricks;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A registered model. */
public final class Model extends StoredSecurable {
  final Schema schema;
  /** The run of each version, from version 1. */
  final List<String> runs = new CopyOnWriteArrayList<>();

  final Map<String, Integer> aliases = new ConcurrentHashMap<>();
  /** MLflow's tags, which Unity Catalog's own endpoints never show. */
  final Map<String, String> labels = new ConcurrentHashMap<>();

  Model(Schema schema, String name) {
    super("Model", legalName(name), schema, Metastore.ADMIN);
    this.schema = schema;
  }

  public void addVersion(String runId) {
    runs.add(runId);
  }

  public void setAlias(String alias, int version) {
    aliases.put(alias, version);
  }

  public void setTag(String key, String value) {
    labels.put(key, value);
  }
}
