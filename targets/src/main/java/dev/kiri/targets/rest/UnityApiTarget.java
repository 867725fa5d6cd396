package dev.kiri.targets.rest;

import dev.kiri.executor.live.Target;

/** A target that speaks Unity Catalog's API, which also leads to a table's files. */
public interface UnityApiTarget extends Target {
  UnityRest rest();

  @Override
  default String host() {
    return rest().api().host();
  }

  @Override
  default String metastoreId() {
    return rest().metastoreId();
  }
}
