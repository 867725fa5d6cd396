package dev.kiri.executor.adopt;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.writing.ContractWriter;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What dbt states about one table, in a contract's terms. It holds no secret, and nothing that a
 * contract would refuse.
 *
 * @param columns in step with those of the structure
 * @param withoutPii the columns that dbt says hold none
 */
record DbtStatement(
    @Nullable Description description,
    @Nullable Stated classification,
    @Nullable Pii pii,
    boolean deniesPii,
    @Nullable Stated owner,
    List<Tag> tags,
    List<Column> columns,
    Structure structure,
    Set<String> withoutPii) {

  String toContract(AssetHeader header, String id, List<String> upstream) {
    Asset asset = new Asset(
        header,
        new Stated(id, 0),
        new Stated("1.0.0", 0),
        description,
        classification,
        pii,
        owner,
        null,
        tags,
        columns,
        upstream.stream().map(name -> new LineageRef(name, null, false, 0)).toList());
    return ContractWriter.write(asset, structure, withoutPii);
  }
}
