package dev.kiri.executor.adopt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.LineageLinks;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.TargetScope;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;

/** A project without contracts, and a manifest that a test fills. */
abstract class DbtScenario extends EngineScenario {
  static final AdoptScope ALL = new AdoptScope(null, List.of(), List.of(), false);

  private static final ObjectMapper JSON = JsonMapper.builder()
      .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
      .build();

  final ObjectNode manifest = JSON.createObjectNode();
  final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void startWithoutContracts() {
    deleteContract("customer");
    deleteContract("orders");
  }

  /** Adds or replaces a node in {@code main.sales}, unless its fields say otherwise. */
  void node(String id, String fields, String... parents) {
    ObjectNode node = json("{database: 'main', schema: 'sales'}")
        .put("name", id.substring(id.lastIndexOf('.') + 1));
    node.putObject("depends_on").set("nodes", JSON.valueToTree(parents));
    manifest
        .withObjectProperty(id.startsWith("source.") ? "sources" : "nodes")
        .set(id, node.setAll(json("{" + fields + "}")));
  }

  static ObjectNode json(String text) {
    try {
      return (ObjectNode) JSON.readTree(text);
    } catch (JsonProcessingException malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }

  DbtAdoption.Result adopt() {
    return run(ALL, false, false);
  }

  DbtAdoption.Result update() {
    return run(ALL, true, false);
  }

  /** Also checks that no lineage is ambiguous afterwards, and that a second run changes nothing. */
  DbtAdoption.Result run(AdoptScope filter, boolean update, boolean acceptRisk) {
    write("manifest.json", manifest.toString());
    warnings.clear();
    DbtAdoption.Result result = adoption(
            new WorkingTree(project(), acceptRisk, null), warnings::add)
        .run(root.resolve("manifest.json"), "manifest.json", filter, update);
    assets().all().forEach(this::upstreamOf);
    List<String> diffs = new ArrayList<>();
    adoption(new WorkingTree(project(), acceptRisk, diffs::add), warning -> {})
        .run(
            root.resolve("manifest.json"),
            "manifest.json",
            filter,
            update || result.described() == 0);
    assertThat(diffs).isEmpty();
    return result;
  }

  DbtAdoption adoption(WorkingTree tree, Consumer<String> warned) {
    return new DbtAdoption(
        session(TargetScope.Purpose.READ, false).scope(), target.dialect(), assets(), tree, warned);
  }

  Asset contract(String id) {
    AssetStore assets = assets();
    return assets.load(named(id));
  }

  Column column(String id, String name) {
    return contract(id).requireColumn(name);
  }

  String text(String id) throws IOException {
    return Files.readString(root.resolve(named(id).header().at().file()));
  }

  /** The ids of the contracts that its lineage resolves to. */
  List<String> upstreamOf(String id) {
    return upstreamOf(named(id));
  }

  Set<String> describedTables() {
    return session(TargetScope.Purpose.READ, false).select(assets(), Filter.NONE).ids().stream()
        .map(ObjectId::toString)
        .collect(Collectors.toSet());
  }

  static List<String> spelt(List<Tag> tags) {
    return tags.stream().map(tag -> tag.key() + "=" + tag.value()).toList();
  }

  private List<String> upstreamOf(NamedAsset asset) {
    AssetStore assets = assets();
    return new LineageResolver(
            new AssetIndex(assets.all(), Placer.forEachTarget(project())),
            id -> LineageLinks.of(assets.load(assets.all().get((int) id))),
            problem -> assertThat(problem.fails(false)).as(problem.cause()).isFalse())
        .resolve(asset, assets.load(asset).lineage()).stream()
            .map(edge -> idOf(assets.load(edge.upstream())))
            .toList();
  }

  private NamedAsset named(String id) {
    AssetStore assets = assets();
    return assets.all().stream()
        .filter(asset -> idOf(assets.load(asset)).equals(id))
        .findFirst()
        .orElseThrow();
  }

  /** Its name, if its contract has no id. */
  private static String idOf(Asset asset) {
    return asset.contractId() == null
        ? asset.header().name()
        : asset.contractId().value();
  }
}
