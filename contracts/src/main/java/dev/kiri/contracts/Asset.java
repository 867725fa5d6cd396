package dev.kiri.contracts;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object of a contract's {@code schema}, with everything it inherits already folded in.
 *
 * @param classification the highest of its declared value and its columns'
 * @param pii its own together with its columns'
 * @param owner several owners are sorted and comma-joined
 * @param tags the contract's and the table's, sorted by key
 * @param piiDenied whether the table says that it holds no PII, or is silent and its contract says
 *     so
 */
public record Asset(
    AssetHeader header,
    @Nullable Stated contractId,
    @Nullable Stated contractVersion,
    @Nullable Description description,
    @Nullable Stated classification,
    @Nullable Pii pii,
    @Nullable Stated owner,
    @Nullable Stated principal,
    List<Tag> tags,
    List<Column> columns,
    List<LineageRef> lineage,
    boolean piiDenied) {
  public Asset {
    tags = List.copyOf(tags);
    columns = List.copyOf(columns);
    lineage = List.copyOf(lineage);
  }

  /** An asset that was not read from a contract, and so denies nothing. */
  public Asset(
      AssetHeader header,
      @Nullable Stated contractId,
      @Nullable Stated contractVersion,
      @Nullable Description description,
      @Nullable Stated classification,
      @Nullable Pii pii,
      @Nullable Stated owner,
      @Nullable Stated principal,
      List<Tag> tags,
      List<Column> columns,
      List<LineageRef> lineage) {
    this(
        header,
        contractId,
        contractVersion,
        description,
        classification,
        pii,
        owner,
        principal,
        tags,
        columns,
        lineage,
        false);
  }

  /** As one target has it, with {@code {env}} in its principal filled in. */
  public Asset inEnv(String env) {
    return principal == null
        ? this
        : new Asset(
            header,
            contractId,
            contractVersion,
            description,
            classification,
            pii,
            owner,
            new Stated(principal.value().replace("{env}", env), principal.line()),
            tags,
            columns,
            lineage,
            piiDenied);
  }

  /** The column that a user names, by its physical or logical name in any case. */
  public Column requireColumn(String typed) {
    return Stream.concat(
            columns.stream().filter(column -> column.name().equalsIgnoreCase(typed)),
            columns.stream().filter(column -> column.logicalName().equalsIgnoreCase(typed)))
        .findFirst()
        .orElseThrow(() -> new UsageException(
            "the contract of '%s' has no column '%s'".formatted(header.name(), typed)));
  }
}
