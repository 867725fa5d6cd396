package dev.kiri.contracts.naming;

import dev.kiri.contracts.AssetHeader;

/**
 * An asset as the local catalog knows it.
 *
 * @param id meaningful only within one reading of the local catalog
 */
public record NamedAsset(long id, String urn, AssetHeader header) {}
