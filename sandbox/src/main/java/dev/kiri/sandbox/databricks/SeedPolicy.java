package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A tag-driven policy for tables, to be set with {@link StoredSecurable#addPolicy}. */
public final class SeedPolicy {
  private static final String ALIAS = "masked";

  private final ObjectNode json = Reply.object();

  private SeedPolicy(String name, String type) {
    json.put("name", name)
        .put("policy_type", "POLICY_TYPE_" + type)
        .put("for_securable_type", "TABLE");
    json.putArray("to_principals").add(Principal.EVERYONE);
  }

  /** Masks, for all users, the columns that meet a condition such as {@code has_tag('pii')}. */
  public static SeedPolicy mask(String name, String function, String columnCondition) {
    SeedPolicy policy = new SeedPolicy(name, "COLUMN_MASK");
    policy.json.putObject("column_mask").put("function_name", function).put("on_column", ALIAS);
    return policy.matching(ALIAS, columnCondition);
  }

  /** Filters the rows of every table, for all users. */
  public static SeedPolicy rowFilter(String name, String function) {
    SeedPolicy policy = new SeedPolicy(name, "ROW_FILTER");
    policy.json.putObject("row_filter").put("function_name", function);
    return policy;
  }

  /** Of a type such as GRANT, for a kind of securable such as TABLE or MODEL. */
  public static SeedPolicy other(String name, String type, String forSecurableType) {
    SeedPolicy policy = new SeedPolicy(name, type);
    policy.json.put("for_securable_type", forSecurableType);
    return policy;
  }

  public SeedPolicy to(String... principals) {
    List.of(principals).forEach(json.putArray("to_principals")::add);
    return this;
  }

  public SeedPolicy except(String... principals) {
    List.of(principals).forEach(json.putArray("except_principals")::add);
    return this;
  }

  /** Narrows it to the tables whose tags, inherited ones too, meet a condition. */
  public SeedPolicy when(String condition) {
    json.put("when_condition", condition);
    return this;
  }

  /** Narrows it to the tables that have such a column. */
  public SeedPolicy matching(String alias, String condition) {
    json.withArrayProperty("match_columns")
        .addObject()
        .put("condition", condition)
        .put("alias", alias);
    return this;
  }

  /** Passes a matched column to the function. */
  public SeedPolicy usingColumn(String alias) {
    newArgument().put("alias", alias);
    return this;
  }

  public SeedPolicy usingConstant(String constant) {
    newArgument().put("constant", constant);
    return this;
  }

  String name() {
    return json.path("name").asText();
  }

  JsonNode toJson(StoredSecurable on) {
    return json.deepCopy()
        .put(
            "id",
            UUID.nameUUIDFromBytes((on.fullName() + "/" + name()).getBytes(UTF_8))
                .toString())
        .put("on_securable_type", on.type.toUpperCase(Locale.ROOT))
        .put("on_securable_fullname", on.fullName());
  }

  private ObjectNode newArgument() {
    return json.withObjectProperty(json.has("row_filter") ? "row_filter" : "column_mask")
        .withArrayProperty("using")
        .addObject();
  }
}
