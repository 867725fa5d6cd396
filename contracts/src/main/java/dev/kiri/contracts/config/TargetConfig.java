package dev.kiri.contracts.config;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One target, with its variables expanded.
 *
 * @param host scheme, host, port and any base path, without a trailing slash; null only where the
 *     type can find it elsewhere
 * @param workspaceId null unless the host of a Databricks target came with one
 * @param token null if absent or empty
 * @param exclude patterns over three-part names, where {@code *} stands for any text
 */
public record TargetConfig(
    String name,

    Type type,
    @Nullable String host,
    @Nullable String workspaceId,
    @Nullable Secret token,
    @Nullable String profile,
    @Nullable String warehouseId,
    @Nullable Iceberg iceberg,
    Layout layout,
    List<String> exclude,
    Set<Aspect> manage,
    boolean inheritedTags,
    int concurrency,
    boolean allowHttp) {
  /** The kinds of catalog. */
  public enum Type {
    UNITY_OSS,
    DATABRICKS,
    ICEBERG;

    /** As kiri.yml spells it. */
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The settings that only an Iceberg catalog has. */
  public record Iceberg(
      @Nullable String warehouse, @Nullable OauthClient client) {}

  /** OAuth client credentials. Without a URL, the catalog itself gives tokens. */
  public record OauthClient(
      String id, Secret secret, String scope, @Nullable String tokenUrl) {}
}
