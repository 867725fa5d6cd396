package dev.kiri.targets.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Step;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A project's notice that it is about to mark a table. Iceberg has no precondition on properties,
 * but it orders commits and answers each with the table's properties: of two projects that each set
 * a claim, only the first sees none but its own.
 */
record Claim(String mark) {
  private static final String PREFIX = "kiri.claim.";

  private String property() {
    return PREFIX + mark;
  }

  /** The other project that claims a table, if any. */
  Optional<String> rivalAmong(Map<String, String> properties) {
    return allAmong(properties)
        .filter(name -> !name.equals(property()))
        .map(name -> name.substring(PREFIX.length()))
        .findFirst();
  }

  Call stake(String tableId, String path) {
    return edit(tableId, path, new KiriProperties.Edit(Map.of(property(), ""), List.of()));
  }

  boolean standsAmong(Map<String, String> properties) {
    return properties.containsKey(property());
  }

  Call withdraw(String tableId, String path) {
    return edit(tableId, path, new KiriProperties.Edit(Map.of(), List.of(property())));
  }

  /** The properties that go once the mark is written or removed. */
  List<String> settledAmong(Map<String, String> properties, Change marking) {
    return Stream.concat(
            allAmong(properties), Stream.of(property()).filter(own -> marking.before() == null))
        .distinct()
        .toList();
  }

  /** If the call staked this claim and another project was first, the call that withdraws it. */
  Optional<Call> withdrawalAfter(Call call, JsonNode answer) {
    if (!call.payload().at("/updates/0/updates").has(property())) {
      return Optional.empty();
    }
    Map<String, String> properties = TableMetadata.in(answer).textsByKey("properties");
    boolean lost = rivalAmong(properties).isPresent()
        || !properties.getOrDefault(KiriProperties.nameOf(Key.MARK), mark).equals(mark);
    return lost
        ? Optional.of(withdraw(TableMetadata.in(answer).text("table-uuid"), call.path()))
        : Optional.empty();
  }

  private static Stream<String> allAmong(Map<String, String> properties) {
    return properties.keySet().stream().filter(name -> name.startsWith(PREFIX)).sorted();
  }

  private static Call edit(String tableId, String path, KiriProperties.Edit edit) {
    Commit commit = new Commit(tableId);
    commit.edit(edit);
    return commit.toCall(path, new Step(CallKind.TAG_ASSIGN, List.of()));
  }
}
