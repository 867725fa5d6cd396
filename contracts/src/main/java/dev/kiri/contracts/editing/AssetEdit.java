package dev.kiri.contracts.editing;

import dev.kiri.contracts.AssetHeader;
import java.util.List;

/** Edits to one asset that are made together or not at all. */
public record AssetEdit(AssetHeader asset, List<ContractEdit> edits) {
  public AssetEdit(AssetHeader asset, ContractEdit... edits) {
    this(asset, List.of(edits));
  }
}
